"""The stored form of states and actions: short JSON arrays, whose first item says how to read the rest.

Old databases hold these spellings, so they never change. A new layout takes a new first item.
"""

import json
from functools import lru_cache
from typing import Any

from bot.model.errors import StoreError
from engine import actions
from engine.actions import Action, Annul, Cause, Move, OfferResignation, Open, Roll, Win
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.match import Ending, Match, Outcome, Phase
from engine.position import Position
from engine.steps import Step

_SNAPSHOT_VERSION = 1
_COLORS = (Color.WHITE, Color.RED)
_PLAIN_ACTIONS: dict[str, Any] = {
    "double": actions.Double,
    "take": actions.Take,
    "pass": actions.Pass,
    "accept": actions.AcceptResignation,
    "refuse": actions.RefuseResignation,
    "resign": actions.ResignMatch,
    "abort": actions.Abort,
    "timeout": actions.TimeOut,
}
_PLAIN_NAMES = {kind: name for name, kind in _PLAIN_ACTIONS.items()}


def write_snapshot(match: Match) -> str:
    offer, outcome = match.offer, match.outcome
    return _compact(
        _SNAPSHOT_VERSION,
        match.length,
        *match.score.both,
        match.game,
        match.phase.value,
        _side(match.on_roll),
        match.position.id,
        match.dice or 0,
        match.cube.value,
        _side(match.cube.owner),
        match.rolls,
        match.crawford + 2 * match.crawford_played + 4 * match.has_begun,
        sorted(map(_side, match.has_offered)),
        [_side(offer.by), offer.win] if offer else 0,
        [outcome.ending.value, _side(outcome.winner), outcome.points, outcome.win] if outcome else 0,
    )


@lru_cache(maxsize=256)  # One turn reads the same few states several times.
def read_snapshot(text: str) -> Match:
    version, *fields = json.loads(text)
    if version != _SNAPSHOT_VERSION:
        raise StoreError(f"a match is stored in form {version}, which needs a newer bot")
    length, white, red, game, phase, on_roll, position, dice, cube, owner, rolls, flags = fields[:12]
    has_offered, offer, outcome = fields[12:]
    return Match(
        length=length,
        score=ByColor(white, red),
        game=game,
        phase=Phase(phase),
        on_roll=_COLORS[on_roll],
        position=Position.from_id(position),
        dice=(dice[0], dice[1]) if dice else None,
        cube=Cube(cube, _color(owner)),
        rolls=rolls,
        crawford=bool(flags & 1),
        crawford_played=bool(flags & 2),
        has_begun=bool(flags & 4),
        has_offered=frozenset(_COLORS[side] for side in has_offered),
        offer=OfferResignation(_COLORS[offer[0]], Win(offer[1])) if offer else None,
        outcome=Outcome(Ending(outcome[0]), _color(outcome[1]), outcome[2], Win(outcome[3])) if outcome else None,
    )


def write_action(action: Action) -> str:
    match action:
        case Open(rolls):
            return _compact("open", *rolls)
        case Roll(by, dice):
            return _compact("roll", _side(by), dice)
        case Move(by, dice, steps):
            return _compact("move", _side(by), dice, *([*step[:3], int(step.hits)] for step in steps))
        case OfferResignation(by, win):
            return _compact("offer", _side(by), win)
        case actions.TimeOut(by, always_loses=True):
            return _compact("overdue", _side(by))
        case Annul(cause):
            return _compact("annul", cause.value)
        case _:
            return _compact(_PLAIN_NAMES[type(action)], _side(action.by))


def read_action(text: str) -> Action:
    match json.loads(text):
        case ["open", *rolls]:
            return Open(tuple((white, red) for white, red in rolls))
        case ["roll", side, [first, second]]:
            return Roll(_COLORS[side], (first, second))
        case ["move", side, [first, second], *written]:
            steps = tuple(Step(source, target, die, bool(hits)) for source, target, die, hits in written)
            return Move(_COLORS[side], (first, second), steps)
        case ["offer", side, win]:
            return OfferResignation(_COLORS[side], Win(win))
        case ["overdue", side]:
            return actions.TimeOut(_COLORS[side], always_loses=True)
        case ["annul", cause]:
            return Annul(Cause(cause))
        case [name, side] if name in _PLAIN_ACTIONS:
            action: Action = _PLAIN_ACTIONS[name](_COLORS[side])
            return action
    raise StoreError(f"the stored action {text} needs a newer bot")


def _compact(*items: object) -> str:
    return json.dumps(items, separators=(",", ":"))


def _side(color: Color | None) -> int:
    return -1 if color is None else _COLORS.index(color)


def _color(side: int) -> Color | None:
    return None if side < 0 else _COLORS[side]
