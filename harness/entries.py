"""The few entries of the catalogues that members must understand, in whichever language they come.

Everything else is told by its buttons' routes, its file's name or its signature. These have none: an answer that is
only a sentence, and the sentences of a board's alt text, which are its one account of the position.
"""

import re
from dataclasses import dataclass
from functools import cache

from bot.language import spoken
from bot.language.catalogue import Catalogue
from bot.language.entries import arguments_of
from engine.color import ByColor
from engine.text import Message


@dataclass(frozen=True)
class Entry:
    english: str
    context: str | None = None
    plural: str | None = None


HOLDING = Entry("One moment…")
CONFIRMATIONS = (
    Entry("Done."),
    Entry("That is saved. The next board may take a moment."),
    Entry("That is saved, but Discord did not take the board."),
    Entry("That is saved, but I cannot post here. `/resume` in another channel."),
    Entry(
        "That is saved. Discord is not taking my posts just now: the board will follow, and no clock runs until then."
    ),
)

NUMBERED = ByColor(
    Entry("Backgammon board, numbered from White's side."), Entry("Backgammon board, numbered from Red's side.")
)
SIDES = ByColor(Entry("White", context="a side"), Entry("Red", context="a side"))
CHECKERS = Entry("{side}: {places}; {count} pip.", plural="{side}: {places}; {count} pips.")
ON_THE_BAR, ON_A_POINT = Entry("{checkers} on the bar"), Entry("{checkers} on {point}")
BORNE_OFF = Entry("{checkers} off")
ROLLED = Entry("White rolled {roll}."), Entry("Red rolled {roll}.")
HAS_PLAYED = Entry("White rolled {roll} and has played {dice}."), Entry("Red rolled {roll} and has played {dice}.")

_ARGUMENTS = {"checkers": r"\d+", "point": r"\d+", "count": r"\d+", "roll": r"\d-\d", "dice": r"\d(?:, \d)*"}
_COUNTS = range(200)


def is_one_of(text: str, *entries: Entry) -> bool:
    """In any language. For entries that have no arguments."""
    return any(text == template(language, each) for language in spoken.every() for each in entries)


@cache
def template(language: Catalogue, entry: Entry, count: int = 1) -> str:
    """With its arguments left in their braces."""
    blanks = tuple((name, f"{{{name}}}") for name in arguments_of(entry.english))
    return language.word(Message(entry.english, blanks, entry.context, entry.plural, count))


@cache
def patterns(language: Catalogue, entry: Entry) -> list[re.Pattern[str]]:
    """One for each of its plural forms, with a named group for each argument. It ends where a word does."""
    forms = {template(language, entry, each) for each in (_COUNTS if entry.plural else [1])}

    def group(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}>{_ARGUMENTS.get(found[1], '.+?')})"

    return [re.compile(re.sub(r"\\{(\w+)\\}", group, re.escape(each)) + "(?= |$)") for each in sorted(forms)]
