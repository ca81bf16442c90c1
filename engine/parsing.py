"""Finding the legal play that a text means, or the reason that there is none."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.dice import Dice, dice_text, dice_to_play
from engine.errors import AmbiguousPlay, IllegalPlay, IncompletePlay, PlayError, UnreadablePlay
from engine.plays import Play, legal_plays, longest_plays
from engine.position import BAR, OFF, Position
from engine.steps import ENTER_FIRST, Step, blocked, obstacle, point_name, take_step, without_die
from engine.text import Text, listed, plural, say
from engine.typed import Leg, read_legs, with_roll_marked

_MOST_STEPS = 4


def parse_play(position: Position, dice: Dice, text: str) -> Play:
    """The member of `legal_plays(position, dice)` that `text` names.

    Raises UnreadablePlay, IllegalPlay or AmbiguousPlay, with the reason in words for the player.
    Where one checker has two routes, plain text means the quiet one and a star the one that hits.
    """
    try:
        return _parse(position, dice, text)
    except (UnreadablePlay, IllegalPlay) as refusal:
        # "4-2" is a move wherever the text makes sense that way, and only otherwise the roll.
        marked = None if isinstance(refusal, IncompletePlay) else with_roll_marked(text, dice)
        if not marked:
            raise
        try:
            return _parse(position, dice, marked)
        except (UnreadablePlay, IncompletePlay):
            if isinstance(refusal, UnreadablePlay):
                raise
            raise refusal from None


def _parse(position: Position, dice: Dice, text: str) -> Play:
    roll, readings = read_legs(text, dice)
    if roll and sorted(roll) != sorted(dice):
        # Translators: each is a roll of two dice, such as "6-2".
        raise IllegalPlay(say("you rolled {roll}, not {typed_roll}", roll=dice_text(dice), typed_roll=dice_text(roll)))
    refusals: list[PlayError] = []
    meant: list[Play] = []
    for legs in readings:
        try:
            meant.append(play_from_legs(position, dice, legs))
        except AmbiguousPlay as ambiguous:
            meant += ambiguous.candidates
        except IllegalPlay as refusal:
            refusals.append(refusal)
    if not meant:
        raise refusals[0]
    return _only(meant)


def _only(plays: Iterable[Play]) -> Play:
    candidates = tuple(dict.fromkeys(plays))
    if len(candidates) > 1:
        # Translators: {plays} is a list in move notation, such as "13/9*/7 or 13/11*/7".
        reason = say("that could be {plays}: say which", plays=listed(map(str, candidates), "or"))
        raise AmbiguousPlay(reason, candidates)
    return candidates[0]


class _Attempt(NamedTuple):
    """Part of the way through what was typed."""

    position: Position
    dice: tuple[int, ...]
    legs: tuple[Leg, ...]
    steps: tuple[Step, ...] = ()


def play_from_legs(position: Position, dice: Dice, legs: Sequence[Leg]) -> Play:
    plays = plays_by_result(position, (*dice,))
    if not plays:
        raise IllegalPlay(say("there is no legal play with {roll}", roll=dice_text(dice)))
    if len(legs) > _MOST_STEPS:  # Also what keeps the search below small, whatever is typed.
        # Translators: a move is one checker's. {roll} is such as "6-2", and it allows 2 moves, or 4 if it is a double.
        raise IllegalPlay(
            plural(
                "that is {count} move, and {roll} gives {allowed}",
                "that is {count} moves, and {roll} gives {allowed}",
                len(legs),
                roll=dice_text(dice),
                allowed=len(dice_to_play(dice)),
            )
        )
    attempts = _attempts(position, dice, legs)
    made = [attempt for attempt in attempts if not attempt.legs]
    if not made:
        if _is_mirrored(position, dice, legs):
            raise IllegalPlay(say("those look like your opponent's point numbers: yours count down, from 24 towards 1"))
        raise IllegalPlay(_why_stuck(max(attempts, key=_progress), dice))
    steps_due = len(next(iter(plays.values())).steps)
    whole = [each for each in made if each.position in plays and len(each.steps) == steps_due]
    if not whole:
        raise _unfinished(made, plays, steps_due)
    return _only(plays[result] for result in _likeliest(position, legs, whole))


@lru_cache(maxsize=8)  # A double can have a thousand plays, and callers often read several texts for one roll.
def plays_by_result(position: Position, dice: Dice) -> dict[Position, Play]:
    return {play.result: play for play in legal_plays(position, dice)}


def _attempts(position: Position, dice: Dice, legs: Sequence[Leg]) -> list[_Attempt]:
    """Every state that making the legs in any order, by any dice, passes through."""
    attempts = [_Attempt(position, dice_to_play(dice), tuple(legs))]
    seen = set()
    for attempt in attempts:
        for further in _advances(attempt):
            key = (further.position, further.dice, tuple(sorted(further.legs)))
            if key not in seen:
                seen.add(key)
                attempts.append(further)
    return attempts


def _advances(attempt: _Attempt) -> Iterator[_Attempt]:
    for index, leg in enumerate(attempt.legs):
        for die in dict.fromkeys(attempt.dice):
            if max(leg.source - die, OFF) < leg.target or obstacle(attempt.position, leg.source, die):
                continue
            step, position = take_step(attempt.position, leg.source, die)
            rest = () if step.target == leg.target else (leg._replace(source=step.target),)
            legs = attempt.legs[:index] + rest + attempt.legs[index + 1 :]
            yield _Attempt(position, without_die(attempt.dice, die), legs, (*attempt.steps, step))


def _likeliest(position: Position, legs: Sequence[Leg], whole: list[_Attempt]) -> list[Position]:
    """The results whose hits on the way best match the stars that no written point accounts for."""
    written = {leg.target for leg in legs}
    spare_stars = len({leg for leg in legs if leg.starred and position.opposing(leg.target) != 1})
    misfit = {
        each.position: abs(sum(step.hits and step.target not in written for step in each.steps) - spare_stars)
        for each in whole
    }
    return [result for result in misfit if misfit[result] == min(misfit.values())]


def _unfinished(made: list[_Attempt], plays: dict[Position, Play], steps_due: int) -> IllegalPlay:
    made = [each for each in made if len(each.steps) < steps_due]
    if not made:
        larger = next(iter(plays.values())).steps[0].die
        # Translators: {die} is the number on a die.
        return IllegalPlay(say("only one die can be played, so it must be the {die}", die=larger))
    completions: dict[Position, Play] = {}
    viable = None
    for attempt in made:
        for rest in longest_plays(attempt.position, attempt.dice):
            if rest.result in plays:
                completions[rest.result] = plays[rest.result]
                viable = viable or attempt
    if not viable:
        return IllegalPlay(
            say("that leaves no way to play the {die}, and both dice can be played", die=made[0].dice[0])
        )
    die, count = viable.dice[0], steps_due - len(viable.steps)
    left = {
        # Translators: {die} is the number on a die, such as 5.
        1: say("a {die} is left to play", die=die),
        # Translators: of a double, such as 5-5, two of the four fives have not been played.
        2: say("two {die}s are left to play", die=die),
        3: say("three {die}s are left to play", die=die),
    }
    return IncompletePlay(left[count], tuple(completions.values()))


def _is_mirrored(position: Position, dice: Dice, legs: Sequence[Leg]) -> bool:
    mirrored = [Leg(BAR - leg.source or BAR, OFF if leg.target == OFF else BAR - leg.target) for leg in legs]
    return any(not attempt.legs for attempt in _attempts(position, dice, mirrored))


def _progress(attempt: _Attempt) -> tuple[int, bool, int]:
    """Blame falls on the reading that gets furthest without spending a die on a hopeless leg."""
    return (
        -len(attempt.legs),
        all(_first_dice(leg, attempt.dice) for leg in attempt.legs),
        -len(attempt.steps),
    )


def _first_dice(leg: Leg, dice: tuple[int, ...]) -> list[int]:
    """The dice that could begin `leg`, were nothing in the way."""
    pips = leg.source - leg.target
    starts = []
    for order in dict.fromkeys((dice, dice[::-1])):
        totals = [sum(order[: count + 1]) for count in range(len(order))]
        if pips in totals or (leg.target == OFF and totals and totals[-1] > pips):
            starts.append(order[0])
    return starts


def _why_stuck(attempt: _Attempt, dice: Dice) -> Text:
    position = attempt.position
    leg = max(attempt.legs, key=lambda each: each.source == BAR)
    move = f"{point_name(leg.source)}/{point_name(leg.target)}"
    if leg.target >= leg.source:
        # Translators: {move} is in move notation, such as "13/15".
        return say("{move} does not move forwards: your checkers travel from 24 towards 1", move=move)
    if not attempt.dice:
        # Translators: such as "6-2 has no die left for 8/6": the other moves have used both dice.
        return say("{roll} has no die left for {move}", roll=dice_text(dice), move=move)
    if position.mine[BAR] and leg.source != BAR:
        return ENTER_FIRST
    starts = _first_dice(leg, attempt.dice)
    if starts or not position.mine[leg.source]:
        if position.mine[leg.source] and position.opposing(leg.target) > 1:
            return blocked(leg.target)
        reasons = (_first_obstacle(position, leg, die, attempt.dice) for die in starts or attempt.dice)
        first, *others = dict.fromkeys(reasons)
        # Translators: a complete reason for each die, such as "the 9-point is blocked". Only join them.
        return say("{reason}, and {other_reason}", reason=first, other_reason=others[0]) if others else first
    if leg.target == OFF and (reason := obstacle(position, leg.source, leg.source)):
        return reason
    pips = leg.source - leg.target
    have = "-".join(map(str, attempt.dice))
    # Translators: such as "13/10 is 3 pips, and you have 6-2 to play". {dice} may be a single number.
    return plural(
        "{move} is {count} pip, and you have {dice} to play",
        "{move} is {count} pips, and you have {dice} to play",
        pips,
        move=move,
        dice=have,
    )


def _first_obstacle(position: Position, leg: Leg, die: int, dice: tuple[int, ...]) -> Text:
    source = leg.source
    for each in (die, *without_die(dice, die)):
        if reason := obstacle(position, source, each):
            return reason
        step, position = take_step(position, source, each)
        source = step.target
    raise AssertionError("a leg with no obstacle is never stuck")
