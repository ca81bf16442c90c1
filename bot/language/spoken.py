"""Which languages there are. Each file in `catalogues` is one, and is read when it is first needed."""

import logging
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale

from bot.language.catalogue import Catalogue
from engine.text import Text, Words

logger = logging.getLogger(__name__)

FOLDER = Path(__file__).parent / "catalogues"
ENGLISH = Catalogue("en", "en_GB")


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(each.stem for each in FOLDER.glob("*.po"))


@lru_cache(maxsize=64)
def code_for(locale: str | None) -> str | None:
    """The language that serves a locale such as `es-419`, if there is one."""
    whole = (locale or "").replace("-", "_")
    return next((each for each in (whole, whole.partition("_")[0]) if each in codes()), None)


def first_spoken(*locales: str | None) -> Catalogue:
    """The first of them that the bot speaks, or else English."""
    return _read(next(filter(None, map(code_for, locales)), ENGLISH.code))


def every() -> list[Catalogue]:
    return list(map(_read, codes()))


def own_name(code: str) -> str:
    """As its speakers call it, so that they can find it in any language's menu."""
    return (Locale.parse(code).display_name or code).capitalize()


def longest(words: Words) -> int:
    """Its length in the language that needs most. Text that is split by this is split alike in all."""
    return max(len(each.word(words)) for each in every()) if isinstance(words, Text) else len(words)


def typed_forms(words: Text) -> list[str]:
    """For an entry that lists what people type, with commas between: the forms of every language, each once."""
    forms = (form.strip() for each in every() for form in each.word(words).split(","))
    return list(dict.fromkeys(filter(None, forms)))


@cache
def _read(code: str) -> Catalogue:
    if code == ENGLISH.code:
        return ENGLISH
    try:
        return Catalogue.read(FOLDER / f"{code}.po")
    except Exception as error:  # Whatever is wrong with one file, the matches go on.
        logger.error("%s.po cannot be read, so English stands in: %s", code, error)
        return ENGLISH
