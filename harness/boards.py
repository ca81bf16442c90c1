"""Reading a board from its message, as someone with a screen reader would, and choosing a play."""

import random
import re
from dataclasses import dataclass

from engine import Play, Position, legal_plays
from engine.color import Color
from engine.dice import Dice
from engine.position import BAR, HOME_POINTS, OFF
from harness.loopback.payloads import Json, Message

Decision = tuple[int, int]
"""A match, and the sequence number of its board."""

_TURN_ROUTES = ("step", "confirm", "roll", "take")
_PLAYS_CONSIDERED = 12


@dataclass(frozen=True)
class Board:
    viewer: Color
    position: Position
    dice: Dice | None
    """The larger first."""
    is_draft: bool
    """Some steps have been tapped, and `position` includes them."""


def read_board(message: Message) -> Board | None:
    """None if the message shows no board."""
    text = next(iter(message.alt_texts), "")
    if not (numbered := re.search(r"numbered from (\w+)'s side", text)):
        return None
    viewer = Color(numbered[1].lower())
    sides = {Color(name.lower()): places for name, places in re.findall(r"(White|Red): ([^;]+);", text)}
    mine, theirs = (
        {(int(point) if color is viewer else BAR - int(point)) if point else BAR: int(n) for n, point in places}
        for color in (viewer, viewer.opponent)
        for places in [re.findall(r"(\d+) on (?:the bar|(\d+))", sides[color])]
    )
    rolled = re.search(r"rolled (\d)-(\d)", text)
    dice = (int(rolled[1]), int(rolled[2])) if rolled else None
    return Board(viewer, Position.of(mine, theirs), dice, "has played" in text)


def decision_of(message: Message) -> Decision | None:
    """The match and sequence number that the message's buttons answer, if it asks for a turn's decision."""
    for control in turn_controls(message):
        _, match_id, seq, *_ = control["custom_id"].split(":")
        return int(match_id), int(seq)
    return None


def turn_controls(message: Message) -> list[Json]:
    return [control for control in message.controls if control["custom_id"].split(":")[0] in _TURN_ROUTES]


def match_named(message: Message, route: str) -> int | None:
    """By the message's button of that route, if it has one."""
    return next((int(control["custom_id"].split(":")[1]) for control in message.routed_to(route)), None)


def plausible_play(position: Position, dice: Dice, rng: random.Random) -> Play:
    """Safe enough that games run to about the length of people's, where random ones run to twice that."""
    plays = legal_plays(position, dice)
    return max(rng.sample(plays, min(len(plays), _PLAYS_CONSIDERED)), key=lambda play: _merit(play.result))


def _merit(position: Position) -> float:
    points = position.mine[1:BAR]
    safety = sum(count > 1 for count in points) - 2 * points.count(1) if position.has_contact else 0
    return safety + 3 * position.mine[OFF] - sum(points[HOME_POINTS:]) / 2 - position.rearmost / 4
