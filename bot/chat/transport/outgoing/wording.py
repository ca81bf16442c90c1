"""A post in one language: its words, its picture and its rows of buttons, ready to send."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.chat.transport.post import MOST_ROWS, Button, Menu, Post, Row
from bot.chat.transport.user_text import shown, withheld
from bot.language.spoken import ENGLISH
from engine.text import Language

logger = logging.getLogger(__name__)

LONGEST_ALT_TEXT = 1024
LONGEST_LABEL, LONGEST_CHOICE, _LONGEST_PLACEHOLDER = 80, 100, 150
_MOST_CHARACTERS, _MOST_IN_A_LAYOUT, _MOST_COMPONENTS = 2000, 4000, 40


@dataclass(frozen=True, slots=True)
class Worded:
    post: Post
    language: Language
    text: str
    footer: str
    rows: Sequence[Row]
    uses_layout: bool
    png: bytes | None = None

    @property
    def alt_text(self) -> str:
        return self.language.word(self.post.picture.alt_text)[:LONGEST_ALT_TEXT] if self.post.picture else ""

    @property
    def signature(self) -> str:
        """With a picture, the file's name tells a copy."""
        return "" if self.png else self.post.signature

    @property
    def room(self) -> int:
        """How many more characters it could hold, with users' text or with what stands in for it."""
        whole = "\n".join(filter(None, (self.text, self.footer))) + self.post.signature
        most = _MOST_IN_A_LAYOUT if self.uses_layout else _MOST_CHARACTERS
        return most - max(len(shown(whole)), len(withheld(whole)))

    def excesses(self) -> Iterator[str]:
        """Each of Discord's limits that it breaks."""
        controls = [each for row in self.rows for each in row]
        if self.room < 0:
            yield "the text"
        if len(self.rows) + len(controls) + 3 > _MOST_COMPONENTS if self.uses_layout else len(self.rows) > MOST_ROWS:
            yield "the rows of buttons"
        for control in controls:
            if not self._fits(control):
                yield "a label"

    def _fits(self, control: Button | Menu) -> bool:
        word = self.language.word
        if isinstance(control, Button):
            return len(word(control.label)) <= LONGEST_LABEL
        are_short = all(len(word(each)) <= LONGEST_CHOICE for each in control.options.values())
        return are_short and len(word(control.placeholder)) <= _LONGEST_PLACEHOLDER


def in_words(post: Post, language: Language) -> Worded:
    """Without its picture."""
    rows = [row for each in post.rows for row in (each(language) if callable(each) else [each]) if row]
    return Worded(post, language, language.word(post.text), language.word(post.footer), rows, post.uses_layout)


async def worded(post: Post, language: Language) -> Worded:
    """In English if Discord would refuse the translation, since a board that cannot be posted stalls its match."""
    form = in_words(post, language)
    if language is not ENGLISH and (excess := next(form.excesses(), None)):
        logger.warning("a post is sent in English: in %s, %s would be too long", language.locale, excess)
        form = in_words(post, ENGLISH)
    return replace(form, png=await post.picture.draw(form.language)) if post.picture else form
