"""BGBlitz's `.bgf`: a line of JSON, then the match as JSON or as its binary form Smile, usually compressed."""

import re
from typing import Any, TypeVar

from engine.color import ByColor, Color
from engine.formats import gammonview
from engine.formats.errors import (
    another_game,
    cut_short,
    damaged,
    too_much,
)
from engine.formats.gammonview import Fields
from engine.formats.limits import MAX_ACTIONS, MAX_BGF_BYTES, MAX_BGF_VALUES
from engine.formats.saved import bounded_json
from engine.formats.saved.inflating import Inflater
from engine.formats.saved.sheet_builder import Rules, SheetBuilder
from engine.formats.saved.starts import variation_of
from engine.formats.written.layout import Layout
from engine.position import OFF
from engine.text import Number, say

SIGNATURE = re.compile(rb'\s{0,200}\{[^\n]{0,200}?"format"\s{0,9}:\s{0,9}"BGF"[^\n]{0,1000}\n?')

_KIND = "BGBlitz"
_KEYS = frozenset(
    (
        *("matchlen", "nameGreen", "nameRed", "finalGreen", "finalRed", "games"),
        *("useCrawford", "useJacoby", "useBeaver", "useCube", "cubeLimit", "gameMode"),
        *("scoreGreen", "scoreRed", "isCrawford", "wonPoints", "initial", "points", "cube", "moves"),
        *("player", "green", "red", "from", "to"),
    )
)
# A record that is no play has a 7 for its green die, and its red die says what it is.
_NO_PLAY = 7
_DOUBLE, _TAKE, _DROP, _WIN, _BLOCKED = 1, 2, 3, 4, 5
_WITHOUT_EFFECT = (6, 8, 9)  # The last is a resignation, which a win follows.
_UNUSED = -1
_T = TypeVar("_T")


def read_bgf(data: bytes) -> Layout:
    """Green is White."""
    match = _decoded(data)
    games = _list(match, "games", dict)
    length = _field(match, "matchlen", 0)
    if _field(match, "gameMode", 0):
        raise another_game(_KIND)
    builder = SheetBuilder(_KIND)
    variation, is_past_crawford = None, False
    for number, game in enumerate(games, 1):
        score, initial = _score(game, "score"), _field(game, "initial", dict[str, Any]())
        builder.line += 1
        builder.begin_game(score)
        start = _variation(_list(initial, "points", int))
        if not variation:
            variation = start or "backgammon"
            is_past_crawford = length - 1 in score.both and not _field(game, "isCrawford", False)
        if start != variation:
            builder.set_up()
        elif _field(initial, "cube", 1) > 1:
            builder.set_cube()
        winner = _moves(builder, _list(game, "moves", dict))
        after = _score(games[number], "score") if number < len(games) else _score(match, "final")
        ahead = [color for color in Color if after[color] > score[color]]
        if winner := winner or (ahead[0] if len(ahead) == 1 else None):
            # The last game of a money session can be saved without its points.
            builder.win(winner, _field(game, "wonPoints", 0) or max(after[winner] - score[winner], 0))
    limit = _field(match, "cubeLimit", 0) if _field(match, "useCube", True) else 1
    rules = Rules(
        _field(match, "useCrawford", True) and not is_past_crawford,
        _field(match, "useJacoby", False),
        _field(match, "useBeaver", False),
        limit if limit > 0 else None,
        variation or "backgammon",
    )
    return builder.layout(length, ByColor(_field(match, "nameGreen", ""), _field(match, "nameRed", "")), rules)


def _decoded(data: bytes) -> Fields:
    start = header.end() if (header := SIGNATURE.match(data)) else 0
    body: bytes | bytearray
    if data.startswith((b":)", b"{"), start):
        body = data[start:]
    else:
        body = Inflater(memoryview(data)[start:], MAX_BGF_BYTES, _KIND).read(MAX_BGF_BYTES + 1)
    try:
        match = (bounded_json.load if body.startswith(b"{") else gammonview.smile)(body, _KEYS)
    except EOFError:
        raise cut_short(_KIND) from None
    except OverflowError:
        # Translators: both are limits. An action is a roll, a cube action or a result; a value is one item of data.
        problem = say(
            "that file holds over the most that a match needs (actions: {actions}, values: {values})",
            actions=Number(MAX_ACTIONS),
            values=Number(MAX_BGF_VALUES),
        )
        raise too_much(problem) from None
    except (ValueError, RecursionError):
        raise damaged(_KIND) from None
    if not isinstance(match, dict):
        raise damaged(_KIND)
    return match


def _moves(builder: SheetBuilder, moves: list[Fields]) -> Color | None:
    """The winner, if a record names one."""
    winner = None
    for move in moves:
        builder.line += 1
        by = Color.WHITE if _field(move, "player", 0) < 0 else Color.RED
        green, red = _field(move, "green", 0), _field(move, "red", 0)
        legs = list(zip(_list(move, "from", int), _list(move, "to", int), strict=False))
        if green != _NO_PLAY:
            builder.roll(by, (red, green), [(source, max(target, OFF)) for source, target in legs if source != _UNUSED])
        elif red == _BLOCKED and legs:
            builder.roll(by, legs[0])  # The dice stand in for the first step.
        elif red == _DOUBLE:
            builder.double(by)
        elif red in (_TAKE, _DROP):
            builder.answer(by, takes=red == _TAKE)
        elif red == _WIN:
            winner = by
        elif red not in _WITHOUT_EFFECT:
            builder.unreadable()
    return winner


def _variation(points: list[int]) -> str | None:
    """The points are in Red's order with Green's checkers positive, and are followed by the bars and the trays."""
    return None if any(points[24:]) else variation_of([0, *reversed(points[:24]), 0])


def _score(fields: Fields, prefix: str) -> ByColor[int]:
    return ByColor(_field(fields, f"{prefix}Green", 0), _field(fields, f"{prefix}Red", 0))


def _field(fields: Fields, key: str, default: _T) -> _T:
    value = fields.get(key)
    if value is None:
        return default
    if not isinstance(value, type(default)):
        raise damaged(_KIND)
    return value


def _list(fields: Fields, key: str, kind: type) -> list[Any]:
    values = _field(fields, key, list[Any]())
    if not all(type(value) is kind for value in values):
        raise damaged(_KIND)
    return values
