"""Which of a file's rows are here already. Identical rows are real, so each imported result accounts for just one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.importing.parties import Cast
from bot.model.results import LedgerLine
from bot.sheets.names import name_key
from bot.sheets.steps import in_steps
from bot.sheets.values import Row
from bot.store.database import Reader
from bot.store.tables.ratings import ledger

_MINUTE, _DAY = 60, 24 * 3600


class _Nameless(NamedTuple):
    """One name of one import, whose player has been forgotten since."""

    import_id: int
    named_id: int


class _Likeness(NamedTuple):
    day: date | None
    length: int
    event: str
    sides: tuple[Hashable, Hashable]
    """The winner and the loser: each a player's id, a party who has none, or someone nameless."""


@dataclass(frozen=True, slots=True)
class Repeats:
    known: set[int]
    """The indexes of those rows."""
    similar: int
    """How many of the others differ from an imported result only in length or event, as after a change to the file."""
    last_moments: dict[date | None, float]
    """Of each day's imported results."""


async def among(db: Reader, home_id: int, rows: Sequence[Row], moments: Sequence[float], cast: Cast) -> Repeats:
    numbered = {row.match_id: index async for index, row in in_steps(enumerate(rows)) if row.match_id}
    known, imported, last_moments = set[int](), Counter[_Likeness](), dict[date | None, float]()
    async for line in ledger.lines(db, home_id):
        if (index := numbered.get(line.match_id)) is not None and _is_export_of(line, rows[index], moments[index]):
            known.add(index)
        elif line.import_id:
            imported[_of_line(line, line.import_id, cast)] += 1
            last_moments[line.played_on] = line.finished_at
    wanted = ((index, _of_row(row, cast)) for index, row in enumerate(rows if imported else ()) if index not in known)
    left = await _pair_off(wanted, imported, known)
    if stand_ins := await _stand_ins(left, imported):
        renamed = Counter[_Likeness]()
        async for each, count in in_steps(imported.items()):
            winner, loser = (stand_ins.get(side, side) for side in each.sides)
            renamed[each._replace(sides=(winner, loser))] += count
        left = await _pair_off(left.items(), imported := renamed, known)
    meetings = {(each.day, each.sides) async for each in in_steps(imported)}
    return Repeats(
        known, sum([(each.day, each.sides) in meetings async for each in in_steps(left.values())]), last_moments
    )


async def _pair_off(
    rows: Iterable[tuple[int, _Likeness]], imported: Counter[_Likeness], known: set[int]
) -> dict[int, _Likeness]:
    """The earliest first. A row that finds a result takes it out of `imported`, and is `known`. Gives the others."""
    left = {}
    async for index, likeness in in_steps(rows):
        if not (count := imported.pop(likeness, 0)):
            left[index] = likeness
            continue
        known.add(index)
        if count > 1:
            imported[likeness] = count - 1
    return left


async def _stand_ins(left: Mapping[int, _Likeness], imported: Counter[_Likeness]) -> dict[Hashable, Hashable]:
    """No forgotten name is kept, so each is taken to be whoever in the file has most of their results."""
    theirs: defaultdict[Hashable, set[_Nameless]] = defaultdict(set)
    sizes = Counter[_Nameless]()
    async for each in in_steps(imported):
        for side, other in ((0, each.sides[1]), (1, each.sides[0])):
            if isinstance(who := each.sides[side], _Nameless):
                nameless = theirs[each[:3], side, None if isinstance(other, _Nameless) else other]
                sizes[who] += who not in nameless
                nameless.add(who)
    covered: defaultdict[tuple[_Nameless, Hashable], set[Hashable]] = defaultdict(set)
    async for each in in_steps(left.values() if theirs else ()):
        for side in (0, 1):
            for result in ((each[:3], side, other) for other in (each.sides[1 - side], None)):
                for who in theirs.get(result, ()):
                    covered[who, each.sides[side]].add(result)
    best_last = sorted(covered, key=lambda pair: len(covered[pair]))
    return {who: name for who, name in best_last if 2 * len(covered[who, name]) > sizes[who]}


def _of_line(line: LedgerLine, import_id: int, cast: Cast) -> _Likeness:
    winner, loser = (
        key if key and key in cast.known and cast.known[key].is_present else _Nameless(import_id, named_id)
        for key, named_id in zip((line.winner_id, line.loser_id), line.named_ids, strict=True)
    )
    return _Likeness(line.played_on, line.length, line.event, (winner, loser))


def _of_row(row: Row, cast: Cast) -> _Likeness:
    winner, loser = cast.parties[row.winner, row.winner_id], cast.parties[row.loser, row.loser_id]
    return _Likeness(row.day, row.length or 1, row.event, (winner.player_id or winner, loser.player_id or loser))


def _is_export_of(line: LedgerLine, row: Row, moment: float) -> bool:
    """Another bot has the same numbers. Since the export, either the time zone or the names may have changed."""
    names = [name_key(line.winner) == name_key(row.winner), name_key(line.loser) == name_key(row.loser)]
    sides = zip((row.winner_id, row.loser_id), (line.winner_id, line.loser_id), line.named_ids, strict=True)
    gap = line.finished_at - moment
    if line.length != row.length or abs(gap) > 2 * _DAY:
        return False
    if not row.winner_id:
        return all(names)
    return all(key in [*map(str, own)] for key, *own in sides) and (any(names) or 0 <= gap < _MINUTE)
