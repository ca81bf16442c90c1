"""The rules that a file's match was played under: from its tags, or else from what happens in it."""

import re
from collections.abc import Sequence

from engine.color import ByColor
from engine.formats.checking.replay import Replay
from engine.formats.errors import UnreadableMatch
from engine.formats.limits import MAX_CUBE
from engine.formats.notes import Note
from engine.formats.written.cells import Kind
from engine.formats.written.layout import Layout
from engine.formats.written.sheets import Sheet
from engine.position import STARTING_POSITION, Position
from engine.text import say

_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
STARTS = {"backgammon": STARTING_POSITION, "nackgammon": Position.of(_NACKGAMMON, _NACKGAMMON)}
_SWITCHES = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}


def starting_position(layout: Layout) -> Position:
    tag = layout.tags.get("variation")
    if not tag or tag.value in ("", "standard"):
        return STARTING_POSITION
    if tag.value in STARTS:
        return STARTS[tag.value]
    raise UnreadableMatch(
        say("line {line} names another game, and only backgammon and Nackgammon can be read", line=tag.line)
    )


def cube_limit(layout: Layout, replays: Sequence[Replay]) -> int:
    """The tag is believed unless a player doubles beyond it."""
    tag = layout.tags.get("cubelimit")
    limit = int(tag.value) if tag and re.fullmatch(r"[1-9][0-9]{0,3}", tag.value) else MAX_CUBE
    is_broken = any(turn.doubled and turn.stakes.cube.value >= limit for each in replays for turn in each.turns)
    return MAX_CUBE if is_broken else limit


def has_beavers(layout: Layout) -> bool:
    allowed = _switch(layout, "beaver") or _switch(layout, "beavers")
    return not layout.length and (allowed or any(_has(sheet, Kind.BEAVER) for sheet in layout.sheets))


def has_jacoby(layout: Layout, replays: Sequence[Replay], notes: list[Note], *, has_cube: bool) -> bool:
    if layout.length:
        return False
    if (stated := _switch(layout, "jacoby")) is not None:
        return stated
    for sheet, replay in zip(layout.sheets, replays, strict=True):
        if replay.outcome and replay.cube == 1 and replay.outcome.points > 1:
            for cell in sheet.cells:
                if cell.kind is Kind.WIN and cell.number:
                    return cell.number == 1
    if not has_cube:
        return False
    notes.append(
        Note(layout.length_line, say("the file does not say whether the Jacoby rule applies, so it is assumed to"))
    )
    return True


def is_crawford(layout: Layout, sheet: Sheet, score: ByColor[int], before: ByColor[int] | None) -> bool:
    """Whether this is the first game at match point. `before` is the score of the game before it."""
    match_point = layout.length - 1
    if match_point < 1 or _switch(layout, "crawford") is False or score.both.count(match_point) != 1:
        return False
    return not (before and match_point in before.both) and not _has(sheet, Kind.DOUBLE)


def skips_crawford(layout: Layout, sheet: Sheet, score: ByColor[int], before: ByColor[int] | None) -> bool:
    """Whether the cube is turned in what should have been the Crawford game."""
    without_doubles = Sheet(sheet.line, sheet.score, ())
    return bool(before) and _has(sheet, Kind.DOUBLE) and is_crawford(layout, without_doubles, score, before)


def _has(sheet: Sheet, kind: Kind) -> bool:
    return any(cell.kind is kind for cell in sheet.cells)


def _switch(layout: Layout, name: str) -> bool | None:
    tag = layout.tags.get(name)
    return _SWITCHES.get(tag.value) if tag else None
