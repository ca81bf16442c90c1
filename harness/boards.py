"""Reading a board from its message, as someone with a screen reader would, and choosing a play."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from bot.language import spoken
from bot.language.catalogue import Catalogue
from engine import Play, Position, legal_plays
from engine.color import Color
from engine.dice import Dice
from engine.position import BAR, HOME_POINTS, OFF
from harness import entries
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
    """None if the message shows no board, or one whose alt text cannot be followed."""
    text = next(iter(message.alt_texts), "")
    for language, viewer in product(spoken.every(), Color):
        opening = f"{entries.template(language, entries.NUMBERED[viewer])} "
        # A catalogue that lacks the opening has the English one, so the rest must fit too.
        if text.startswith(opening) and (board := _read(text.removeprefix(opening), viewer, language)):
            return board
    return None


def _read(text: str, viewer: Color, language: Catalogue) -> Board | None:
    sides = []
    for color in viewer, viewer.opponent:
        found = _best(each.match(text) for each in entries.patterns(language, entries.CHECKERS))
        if not found or found["side"] != entries.template(language, entries.SIDES[color]):
            return None
        if (places := _places(found["places"], language, is_viewers=color is viewer)) is None:
            return None
        sides.append(places)
        text = text[found.end() :].lstrip()
    played, rolled = (
        _best(each.match(text) for entry in either for each in entries.patterns(language, entry))
        for either in (entries.HAS_PLAYED, entries.ROLLED)
    )
    roll = played or rolled
    dice = (int(roll["roll"][0]), int(roll["roll"][-1])) if roll else None
    return Board(viewer, Position.of(*sides), dice, bool(played))


def _places(text: str, language: Catalogue, *, is_viewers: bool) -> dict[int, int] | None:
    """The checkers on each point, in that side's own numbers."""
    places = {}
    for item in text.split(", "):
        on_point, on_bar, off = (
            _best(each.fullmatch(item) for each in entries.patterns(language, entry))
            for entry in (entries.ON_A_POINT, entries.ON_THE_BAR, entries.BORNE_OFF)
        )
        if on_point:
            point = int(on_point["point"])
            places[point if is_viewers else BAR - point] = int(on_point["checkers"])
        elif on_bar:
            places[BAR] = int(on_bar["checkers"])
        elif not off:
            return None
    return places


def _best(tries: Iterable[re.Match[str] | None]) -> re.Match[str] | None:
    """The shortest, since the wrong plural form can fit by running on into the next sentence."""
    return min(filter(None, tries), key=lambda each: each.end(), default=None)


def steps_on(message: Message) -> list[Json]:
    """The buttons and menus that add to the play. Undo is a tap of no steps, so its numbers end where a tap begins."""
    return [control for control in message.routed_to("step") if not control["custom_id"].endswith(":0")]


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
