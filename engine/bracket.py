"""Who plays whom in a tournament, and who has won it. Entrants are their seedings, counted from 1."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum


class Format(Enum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round robin"

    @property
    def sizes(self) -> range:
        return range(2, 65) if self is Format.KNOCKOUT else range(3, 13)

    def rounds(self, entrants: int) -> int:
        return (entrants - 1).bit_length() if self is Format.KNOCKOUT else entrants - 1 + entrants % 2


@dataclass(frozen=True, slots=True)
class Fixture:
    round: int
    """From 1."""
    slot: int
    """Its place in the round, from 0. In a knockout, slots 2n and 2n + 1 feed the next round's slot n."""
    sides: tuple[int | None, int | None]
    """None is a bye, or the place of a pair who both withdrew."""
    is_decided: bool = False
    winner: int | None = None


def due_fixtures(kind: Format, entrants: int, known: Collection[Fixture]) -> list[Fixture]:
    """The fixtures not yet known whose players are free. Nobody waits for a match that does not concern them."""
    by_place = {(each.round, each.slot): each for each in known}
    candidates = (_knockout if kind is Format.KNOCKOUT else _round_robin)(entrants, by_place)
    return [each for each in candidates if (each.round, each.slot) not in by_place]


def ranking(entrants: int, fixtures: Collection[Fixture], withdrawn: Collection[int] = ()) -> list[int]:
    """A round robin's order: by wins, then wins among those tied, then the wins of those beaten, then seeding."""
    beaten = {
        seeding: [
            side for each in fixtures if each.winner == seeding for side in each.sides if side and side != seeding
        ]
        for seeding in range(1, entrants + 1)
    }
    wins = Counter({seeding: len(losers) for seeding, losers in beaten.items()})

    def key(seeding: int) -> tuple[bool, int, int, int, int]:
        among_tied = sum(wins[other] == wins[seeding] and other not in withdrawn for other in beaten[seeding])
        return (
            seeding in withdrawn,
            -wins[seeding],
            -among_tied,
            -sum(wins[other] for other in beaten[seeding]),
            seeding,
        )

    return sorted(beaten, key=key)


def champion(kind: Format, entrants: int, fixtures: Collection[Fixture], withdrawn: Collection[int]) -> int | None:
    """Of a finished tournament. Someone who has withdrawn wins nothing."""
    if kind is Format.KNOCKOUT:
        first = max(fixtures, key=lambda each: each.round).winner
    else:
        first = ranking(entrants, fixtures, withdrawn)[0]
    return None if first in withdrawn else first


def _knockout(entrants: int, known: dict[tuple[int, int], Fixture]) -> list[Fixture]:
    order: Sequence[int] = [1]
    while len(order) < entrants:
        # Each seed meets the weakest one left, so the top seeds get the byes and meet last.
        order = [each for seeding in order for each in (seeding, 2 * len(order) + 1 - seeding)]
    fixtures = [
        Fixture(1, slot, (strong, weak if weak <= entrants else None))
        for slot, (strong, weak) in enumerate(zip(order[::2], order[1::2], strict=True))
    ]
    for (number, slot), upper in known.items():
        lower = known.get((number, slot + 1))
        if slot % 2 == 0 and lower and upper.is_decided and lower.is_decided:
            fixtures.append(Fixture(number + 1, slot // 2, (upper.winner, lower.winner)))
    return fixtures


def _round_robin(entrants: int, known: dict[tuple[int, int], Fixture]) -> list[Fixture]:
    """By the circle method: the top seed stays put and the rest turn, so the top two meet last."""
    circle = list(range(1, entrants + entrants % 2 + 1))
    fixtures: list[Fixture] = []
    owing: set[int] = set()
    for number in range(1, len(circle)):
        for slot in range(len(circle) // 2):
            pair = circle[slot], circle[-1 - slot]
            fixture = known.get((number, slot))
            if max(pair) > entrants or (fixture and fixture.is_decided):
                continue
            if owing.isdisjoint(pair):
                fixtures.append(Fixture(number, slot, (min(pair), max(pair))))
            owing.update(pair)
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return fixtures
