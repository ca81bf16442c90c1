"""`bar` and `off` in every language's own words, put into the English that the engine reads.

All languages are read from everyone, since people often type in one and keep Discord in another.
"""

import re
import unicodedata

from bot.language.spoken import typed_forms
from engine.text import say_as
from engine.typed import MAX_CHARACTERS, is_known_word

_ENTRIES = {
    # Translators: never shown. List, with commas between, what players type for "bar" in a move such as "bar/22":
    # each inflected form, short form, phrase ("from the bar") and slip of autocorrect. Case and accents do not matter.
    "bar": say_as("typed", "bar"),
    # Translators: never shown. List, with commas between, what players type for "off" in a move such as "6/off":
    # each inflected form, short form, phrase and slip of autocorrect, such as "of". No form may also be one of "bar".
    "off": say_as("typed", "off"),
}
_LETTER = r"[^\W\d_²³⁴]"
# A word may touch the x of a repeat, which is a х on a Cyrillic keyboard.
_START, _END = rf"(?:(?<!{_LETTER})|(?<=\d[xх]))", rf"(?:(?!{_LETTER})|(?=[xх]\s*\d))"
_LAST_WORD = re.compile(rf"{_LETTER}+\Z")


def in_english(typed: str) -> str:
    """A typed play, for `parse_play`. Whatever that reads as it stands keeps its meaning."""
    if len(typed) > MAX_CHARACTERS:  # The engine says why it refuses.
        return typed
    text = _folded(typed)
    if all(map(is_known_word, re.findall(f"{_LETTER}+", text))):
        return text
    meanings = _meanings()
    if not meanings:
        return text
    forms = "|".join(r"\s+".join(map(re.escape, form.split())) for form in sorted(meanings, key=len, reverse=True))
    return re.sub(f"{_START}(?:{forms}){_END}", lambda found: meanings[" ".join(found[0].split())], text)


def in_english_so_far(typed: str) -> str:
    """For a play that is still being typed, whose last word may be half of one."""
    text = in_english(typed)
    last = _LAST_WORD.search(text) if len(text) <= MAX_CHARACTERS else None
    if not last or is_known_word(last[0]):
        return text
    meant = {english for form, english in _meanings().items() if form.startswith(last[0])}
    if not meant:
        return text
    return text[: last.start()] + (meant.pop() if len(meant) == 1 else "")


def _meanings() -> dict[str, str]:
    forms = {" ".join(_folded(form).split()): word for word, entry in _ENTRIES.items() for form in typed_forms(entry)}
    return {form: word for form, word in forms.items() if form and not is_known_word(form)}


def _folded(text: str) -> str:
    """In lower case and without accents. Only letters are decomposed, since the ² of `8/5²` is no 2.

    Turkish has two I's, whose capitals are not those of English, so all four become i.
    """
    plain = "".join(unicodedata.normalize("NFKD", each) if each.isalpha() else each for each in text).casefold()
    return "".join(each for each in plain if unicodedata.category(each) != "Mn").replace("ı", "i").replace("’", "'")
