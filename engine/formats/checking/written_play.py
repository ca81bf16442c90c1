"""What the text after a roll does to the checkers, whether or not the rules allow it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.dice import Dice, dice_text, dice_to_play
from engine.errors import AmbiguousPlay, IllegalPlay, InvalidPosition
from engine.formats.errors import CannotFollow, ImpossiblePlay, UnreadableMatch
from engine.formats.limits import MAX_SEARCHED_PLAYS
from engine.parsing import play_from_legs, plays_by_result
from engine.plays import Play
from engine.position import BAR, CHECKERS, OFF, Position
from engine.steps import obstacle, take_step, without_die
from engine.text import Text, plural, say
from engine.typed import Leg

_POINT = r"(?:2[0-5]|[01]?[0-9]|bar|off|b|o)\*?"
_ROUTE = re.compile(rf"({_POINT}(?:[/-]{_POINT})+)(?:\(([1-4])\))?\*?")
_NO_MOVE = re.compile(
    r"\(?(?:can ?not move|can['’]?t move|no (?:legal |possible )?(?:move|play)s?|dances?|fans?)\)?\.?"
)
_DECLARED = re.compile(r"illegal (?:play|move) ?\(.*?;((?:-?[0-9]{1,2};){26})[0-9];[0-9];?\)")
_UNREADABLE = say("the play cannot be read, so the game is followed no further")
_PLAYS_A_SEARCH = 10
"""What a search costs beside the plays that it lists."""


@dataclass(frozen=True, slots=True)
class Effect:
    result: Position
    """Still from the mover's side."""
    play: Play | None = None
    """None if the roll was blocked or the play illegal."""
    fault: Text | None = None
    """The note that says what is illegal about it."""


class Search:
    """The lists of legal plays for one file, which draw on one allowance."""

    def __init__(self) -> None:
        self._left = MAX_SEARCHED_PLAYS

    def plays(self, position: Position, dice: Dice) -> Mapping[Position, Play]:
        """By their results. Raises UnreadableMatch once the allowance is spent."""
        found = plays_by_result(position, dice)
        self._left -= len(found) + _PLAYS_A_SEARCH
        if self._left < 0:
            raise UnreadableMatch(
                plural(
                    "following that file means trying over {count} play, far more than a match needs: "
                    "send fewer games at a time",
                    "following that file means trying over {count} plays, far more than a match needs: "
                    "send fewer games at a time",
                    MAX_SEARCHED_PLAYS,
                )
            )
        return found


def is_blank(text: str) -> bool:
    """Whether no play is written: the roll was blocked, or the player resigned, or it was left out."""
    return not text.strip("?-. ")


def moves_a_checker(text: str) -> bool:
    return bool(text.strip("0/?-. ")) and not _NO_MOVE.fullmatch(text)


def effect_of(position: Position, dice: Dice, text: str, search: Search) -> Effect:
    """Raises CannotFollow if the text is unreadable, or leaves no one possible position."""
    if declared := _DECLARED.fullmatch(text):
        counts = [int(count) for count in declared[1].split(";")[:-1]]
        # Translators: "stands" means that the play is kept as it was made.
        fault = say("an illegal play stands and is not graded: the file marks it so")
        return Effect(_declared_position(position, counts), fault=fault)
    legs = _legs(text) if moves_a_checker(text) else []
    if play := _die_by_die(position, dice, legs):
        return Effect(play.result, play)
    plays = search.plays(position, dice)
    if not legs:
        # Translators: no checker was moved, though {roll}, such as "6-2", had a legal play.
        fault = say("an illegal play stands and is not graded: {roll} can be played", roll=dice_text(dice))
        return Effect(position, fault=fault if plays else None)
    fault = say("an illegal play stands and is not graded: it has more steps than the dice allow")
    try:
        if len(legs) <= 4:
            play = play_from_legs(position, dice, legs)
            return Effect(play.result, play)
    except AmbiguousPlay:
        raise CannotFollow(
            say("the play does not say which of two blots it hits, so the game is followed no further")
        ) from None
    except IllegalPlay:
        fault = say("an illegal play stands and is not graded: it is no way to play {roll} here", roll=dice_text(dice))
    result = _as_written(position, legs)
    legal = plays.get(result)
    return Effect(result, legal, None if legal else fault)


def _legs(text: str) -> list[Leg]:
    """Stricter than the reading of typed moves, where a guess can be shown to the player."""
    legs = []
    for word in re.sub(r" (?=[(*/])|(?<=/) ", "", text).replace(",", " ").split():
        route = _ROUTE.fullmatch(word.rstrip("?!"))
        if not route:
            raise CannotFollow(_UNREADABLE)
        stops = [(_point(stop.rstrip("*")), stop.endswith("*")) for stop in re.split("[/-]", route[1])]
        for (source, _), (target, starred) in pairwise(stops):
            if source != OFF or target != OFF:  # 0/0 stands for a die that was not used.
                legs += [Leg(source, target, starred)] * int(route[2] or 1)
    if len(legs) > CHECKERS:
        raise CannotFollow(_UNREADABLE)
    return legs


def _point(name: str) -> int:
    return {"b": BAR, "o": OFF}[name[0]] if name.isalpha() else int(name)


def _die_by_die(position: Position, dice: Dice, legs: Sequence[Leg]) -> Play | None:
    """A play that spends every die is legal if each step is, which spares most turns the search for all plays."""
    left = dice_to_play(dice)
    steps = []
    for source, target, _ in legs:
        die = next((die for die in reversed(left) if max(source - die, OFF) == target), None)
        if not die or obstacle(position, source, die):
            return None
        step, position = take_step(position, source, die)
        steps.append(step)
        left = without_die(left, die)
    return None if left else Play(tuple(steps), position)


def _as_written(position: Position, legs: Sequence[Leg]) -> Position:
    mine, theirs = list(position.mine), list(position.theirs)
    for source, target, _ in legs:
        mine[source] -= 1
        mine[target] += 1
        if OFF < target < BAR and theirs[BAR - target] == 1:
            theirs[BAR - target] = 0
            theirs[BAR] += 1
    if min(mine) < 0 or any(leg.source == OFF for leg in legs):
        raise ImpossiblePlay(
            say("an illegal play moves a checker that is not there, so the game is followed no further")
        )
    try:
        return Position(mine, theirs)
    except InvalidPosition:
        raise ImpossiblePlay(
            say("an illegal play ends on a point that the opponent holds, so the game is followed no further")
        ) from None


def _declared_position(before: Position, counts: list[int]) -> Position:
    """Snowie lists the board for either player first; the opponent's checkers, which stayed put, tell which."""
    first = {point: count for point, count in enumerate(counts[1:BAR], 1) if count > 0}
    second = {BAR - point: -count for point, count in enumerate(counts[1:BAR], 1) if count < 0}
    try:
        position = Position.of(second | {BAR: abs(counts[0])}, first | {BAR: abs(counts[BAR])})
    except InvalidPosition:
        raise ImpossiblePlay(
            say("the position given for the illegal play is impossible, so the game is followed no further")
        ) from None
    result = min(
        (position, position.flipped()),
        key=lambda each: sum(abs(now - then) for now, then in zip(each.theirs, before.theirs, strict=True)),
    )
    if result.theirs[OFF] != before.theirs[OFF]:
        raise ImpossiblePlay(
            say(
                "the position given for the illegal play does not belong to this game, "
                "so the game is followed no further"
            )
        )
    return result
