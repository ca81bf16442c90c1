"""The words that a file is read by. English is built in, and the other languages' are handed to the reading process."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Self

from bot.sheets.names import name_key
from bot.sheets.reading.headings import LONGEST_CHARACTERS, Meaning, heading_key, meanings

_REMARK = re.compile(r"[(\[][^(\[]*[)\]]")
_NUMBER = re.compile(r"\d{1,3}")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """What other languages add to English."""

    headings: Mapping[str, Meaning] = field(default_factory=dict)
    """By `heading_key`, as are the months and the halves of the day."""
    months: Mapping[str, int] = field(default_factory=dict)
    halves: Mapping[str, int] = field(default_factory=dict)
    """For AM and PM: the hour at which each begins."""
    blanks: frozenset[str] = frozenset()
    """What stands for nothing. Each is a `shape_of`, as are the lengths and the scores."""
    lengths: frozenset[str] = frozenset()
    scores: frozenset[str] = frozenset()

    def for_english_file(self) -> Self:
        """Without the words that may be a heading or a name of its own."""
        return replace(self, headings={}, blanks=frozenset())

    def meaning_of(self, heading: str) -> Meaning | None:
        """A remark in brackets, as in "Length (points)", may follow."""
        whole, bare = heading_key(heading), heading_key(_REMARK.sub("", heading[:LONGEST_CHARACTERS]))
        for known in (_english_headings(), self.headings):
            if whole in known:
                return known[whole]
            if bare in known:
                meaning, rank = known[bare]
                return meaning, rank + 1
        return None


NO_OTHER_WORDS = Vocabulary()


def fits(cell: str, shapes: frozenset[str]) -> bool:
    return bool(shapes) and len(cell) <= LONGEST_CHARACTERS and shape_of(cell) in shapes


def numbers_in(cell: str) -> list[int]:
    return list(map(int, _NUMBER.findall(cell)))


@lru_cache(maxsize=4096)
def shape_of(cell: str) -> str:
    """The same whatever its numbers, letter case, accents, spaces and full stops."""
    letters = unicodedata.normalize("NFD", _NUMBER.sub("0", name_key(cell)))
    return "".join(each for each in letters if each not in " ." and not unicodedata.combining(each))


@cache
def _english_headings() -> dict[str, Meaning]:
    return meanings(lambda entry: str(entry).split(","))
