"""A knockout. Slots 2n and 2n + 1 feed the next round's slot n.

From round 2, a consolation has as many slots as the main draw, and they come after the main draw's.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import Column, Page, Tree, round_title
from engine.match import MAX_LENGTH
from engine.text import Text, plural, say

_TREE_ROUNDS = 3
"""More columns than this would cut the names too short, so earlier rounds get pages of their own."""
_FIXTURES_A_PAGE = 16
# Translators: the last round of a knockout. It heads a column of the bracket's picture.
_LAST_ROUNDS = {0: say("Final"), 1: say("Semi-finals"), 2: say("Quarter-finals")}
"""By how many follow."""
# Translators: heads the second bracket of a knockout, for those who lose in the first round.
_CONSOLATION = say("Consolation")


@dataclass(frozen=True)
class Knockout(Format):
    name = "knockout"
    # Translators: a format of tournament, in which whoever loses is out.
    label = say("knockout")
    # Translators: the title of a tournament that was given no name. At most 60 characters.
    usual_title = say("Club knockout")
    sizes = range(2, 65)
    choices: ClassVar[Mapping[str, Sequence[int | None]]] = {
        "final_length": (None, *range(2, MAX_LENGTH + 1)),
        "consolation": (False, True),
    }

    final_length: int | None = None
    consolation: bool = False

    @property
    def description(self) -> Text:
        if not self.final_length:
            # Translators: a consolation is a second bracket, for those who lose in the first round.
            return say("knockout with a consolation") if self.consolation else self.label
        if self.consolation:
            return plural(
                "knockout with a {count}-point final and a consolation",
                "knockout with a {count}-point final and a consolation",
                self.final_length,
            )
        return plural("knockout with a {count}-point final", "knockout with a {count}-point final", self.final_length)

    def due(self, field: Field) -> list[Fixture]:
        known, fixtures = field.by_place(), _first_round(field.size)
        for number in range(2, rounds(field.size) + 1):
            for slot in range(_slots(field, number) * (1 + self.consolation)):
                if all((each := known.get(place)) and each.is_decided for place in _feeders(field, number, slot)):
                    fixtures.append(_reached(field, known, number, slot))
        return [each for each in fixtures if each.place not in known]

    def admitting(self, field: Field, after_round: int, division: int) -> Sequence[Fixture] | None:
        """In the place of a bye: the lowest seed's, of those whose next opponent is not known yet if there are any."""
        byes = [each for each in field.fixtures if each.round == 1 and not all(each.sides)]
        if not byes:
            return None
        bye = min(byes, key=lambda each: (len(self.sequels(field, each)), -(each.sides[0] or 0)))
        new = Fixture(*bye.place, (bye.sides[0], field.size + 1))
        undone = self.sequels(field, new)
        return [new if each.place == new.place else each for each in field.fixtures if each not in undone]

    def length(self, field: Field, fixture: Fixture, usual: int) -> int:
        return (fixture.place == (rounds(field.size), 0) and self.final_length) or usual

    def sequels(self, field: Field, fixture: Fixture) -> list[Fixture]:
        fed = [each for each in field.fixtures if fixture.place in _feeders(field, *each.place)]
        return [later for each in fed for later in (each, *self.sequels(field, each))]

    def contenders(self, field: Field) -> list[int]:
        winner = field.by_place()[rounds(field.size), 0].winner
        return [winner] if winner else []

    def ranking(self, field: Field) -> list[int]:
        """By how far each got in the main draw, then in the consolation. Byes alone lift nobody above a winner."""
        main, consolation = (
            replace(field, fixtures=tuple(each for each in field.fixtures if _is_main(field, each) is wanted))
            for wanted in (True, False)
        )
        keys = (_progress(main), _progress(consolation), main.wins())
        return sorted(field.seedings, key=lambda each: [-key[each] for key in keys])

    def pages(self, field: Field) -> list[Page]:
        has_consolation = self.consolation and rounds(field.size) > 1
        return [*_pages(field, is_consolation=False), *(_pages(field, is_consolation=True) if has_consolation else ())]


def rounds(size: int) -> int:
    return (size - 1).bit_length()


def _slots(field: Field, number: int) -> int:
    return 1 << (rounds(field.size) - number)


def _is_main(field: Field, fixture: Fixture) -> bool:
    return fixture.slot < _slots(field, fixture.round)


def _progress(draw: Field) -> Counter[int]:
    """The rounds that each has come through, or none for one who has beaten nobody."""
    wins = draw.wins()
    return Counter({winner: wins[winner] for winner, _ in draw.victories()})


def _first_round(size: int) -> list[Fixture]:
    order = [1]
    while len(order) < size:
        # Each seed meets the weakest one left, so the top seeds get the byes and meet last.
        order = [each for seeding in order for each in (seeding, 2 * len(order) + 1 - seeding)]
    return [
        Fixture(1, slot, (strong, weak if weak <= size else None))
        for slot, (strong, weak) in enumerate(zip(order[::2], order[1::2], strict=True))
    ]


def _feeders(field: Field, number: int, slot: int) -> tuple[tuple[int, int], tuple[int, int]]:
    if number == 2:
        slot %= _slots(field, number)
    return (number - 1, 2 * slot), (number - 1, 2 * slot + 1)


def _reached(field: Field, known: dict[tuple[int, int], Fixture], number: int, slot: int) -> Fixture:
    """With whoever has got there so far."""
    takes_losers = number == 2 and slot >= _slots(field, number)
    upper, lower = (
        (each.loser if takes_losers else each.winner) if (each := known.get(place)) else None
        for place in _feeders(field, number, slot)
    )
    return Fixture(number, slot, (upper, lower))


def _pages(field: Field, *, is_consolation: bool) -> list[Page]:
    known, last = field.by_place(), rounds(field.size)
    columns: list[Column] = []
    for number in range(1 + is_consolation, last + 1):
        title = _LAST_ROUNDS.get(last - number, round_title(number - is_consolation))
        slots = (slot + is_consolation * _slots(field, number) for slot in range(_slots(field, number)))
        fixtures = tuple(known.get((number, slot)) or _reached(field, known, number, slot) for slot in slots)
        columns.append(Column(_CONSOLATION if is_consolation and not columns else title, fixtures))
    early = [
        Column(column.title, column.fixtures[start : start + _FIXTURES_A_PAGE])
        for column in columns[:-_TREE_ROUNDS]
        for start in range(0, len(column.fixtures), _FIXTURES_A_PAGE)
    ]
    done = [page for page in early if all(each.is_decided for each in page.fixtures)]
    return [*(page for page in early if page not in done), Tree(tuple(columns[-_TREE_ROUNDS:])), *done]
