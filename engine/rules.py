"""How actions change a match."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from engine.actions import (
    Abort,
    AcceptResignation,
    Action,
    Annul,
    Double,
    Move,
    OfferResignation,
    Open,
    Pass,
    RefuseResignation,
    ResignMatch,
    Roll,
    Take,
    TimeOut,
    Win,
)
from engine.color import Color
from engine.cube import Cube
from engine.dice import Dice, dice_to_play
from engine.draft import Draft
from engine.errors import IllegalAction, IllegalPlay, NotYourTurn
from engine.match import Ending, Match, Outcome, Phase, loss_now
from engine.plays import legal_plays
from engine.position import STARTING_POSITION
from engine.text import say

DiceSource = Callable[[int], Dice]
"""Gives a match's roll by its number, counted from 1."""


def apply(match: Match, action: Action) -> Match:
    """The match after `action`. Raises IllegalAction or IllegalPlay if the rules forbid it."""
    if match.is_over:
        raise IllegalAction(say("this match is over"))
    match action:
        case Open():
            return _open(match, action)
        case Roll():
            expect(match, action.by, Phase.ROLL)
            dice_to_play(action.dice)
            return replace(match, phase=Phase.PLAY, dice=action.dice, rolls=match.rolls + 1, offer=None)
        case Move():
            return _move(match, action)
        case Double():
            if reason := match.stakes.why_no_double(action.by):
                raise IllegalAction(reason)
            expect(match, action.by, Phase.ROLL)
            return replace(match, phase=Phase.DOUBLED, offer=None)
        case Take():
            expect(match, action.by, Phase.DOUBLED)
            return replace(match, phase=Phase.ROLL, cube=Cube(match.cube.value * 2, action.by))
        case Pass():
            expect(match, action.by, Phase.DOUBLED)
            return _end_game(match, Ending.PASSED, action.by.opponent, Win.SINGLE)
        case OfferResignation():
            return _offer(match, action)
        case AcceptResignation():
            return _end_game(match, Ending.RESIGNED, action.by, _offer_to(match, action.by).win)
        case RefuseResignation():
            _offer_to(match, action.by)
            return replace(match, offer=None)
        case ResignMatch():
            return _forfeit(match, Ending.MATCH_RESIGNED, action.by.opponent)
        case Abort() if match.has_played(action.by):
            raise IllegalAction(say("play has begun, so the match can only be resigned"))
        case TimeOut() if action.always_loses or match.has_played(action.by):
            return _forfeit(match, Ending.TIMED_OUT, action.by.opponent)
        case Abort() | TimeOut() | Annul():
            return _ended(match, Phase.OVER, Outcome(Ending.ABORTED))
        case _:
            assert_never(action)


def automatic_action(match: Match, dice: DiceSource) -> Action | None:
    """What happens next without anyone deciding: an opening, a roll with no cube to turn, a forced play."""
    if match.phase is Phase.OPENING:
        rolls = [dice(match.rolls + 1)]
        while rolls[-1][0] == rolls[-1][1]:
            rolls.append(dice(match.rolls + len(rolls) + 1))
        return Open(tuple(rolls))
    if match.phase is Phase.ROLL and not match.stakes.may_double(match.on_roll):
        return Roll(match.on_roll, dice(match.rolls + 1))
    if match.dice and len(plays := legal_plays(match.position, match.dice)) <= 1:
        return Move(match.on_roll, match.dice, plays[0].steps if plays else ())
    return None


def expect(match: Match, color: Color, phase: Phase) -> None:
    """Raise, saying what to do instead, unless the match waits for `color` in `phase`."""
    if match.phase in (Phase.OPENING, Phase.OVER):
        raise IllegalAction(say("no game is in progress"))
    if color is not match.to_act:
        raise NotYourTurn(say("it is your opponent's turn"))
    if match.phase is phase:
        return
    if phase is Phase.DOUBLED:
        # Translators: a double here is an offer of the doubling cube.
        raise IllegalAction(say("no double is waiting for an answer"))
    raise IllegalAction(
        {
            Phase.ROLL: say("you have not rolled yet: roll or double first"),
            Phase.PLAY: say("you have already rolled: now play your dice"),
            Phase.DOUBLED: say("you have been doubled: take or pass first"),
        }[match.phase]
    )


def _open(match: Match, action: Open) -> Match:
    if match.phase is not Phase.OPENING:
        raise IllegalAction(say("a game is already in progress"))
    ties = [len(dice_to_play(roll)) == 4 for roll in action.rolls]
    if not ties or ties[-1] or not all(ties[:-1]):
        # Translators: a tie is an opening roll in which both players throw the same number.
        raise IllegalAction(say("a game opens with the first roll that is not a tie"))
    white, red = action.rolls[-1]
    crawford = match.length > 1 and not match.crawford_played and match.length - 1 in match.score.both
    return replace(
        match,
        game=match.game + 1,
        crawford=crawford,
        crawford_played=match.crawford_played or crawford,
        phase=Phase.PLAY,
        on_roll=Color.WHITE if white > red else Color.RED,
        position=STARTING_POSITION,
        dice=(white, red),
        cube=Cube(),
        outcome=None,
        rolls=match.rolls + len(action.rolls),
    )


def _move(match: Match, action: Move) -> Match:
    expect(match, action.by, Phase.PLAY)
    if action.dice != match.dice:
        raise IllegalPlay(say("those are not the dice that were rolled"))
    draft = Draft.begin(match.position, action.dice)
    for step in action.steps:
        draft = draft.after(step.source, step.die)
    if not draft.is_complete:
        raise IllegalPlay(say("there are dice left to play"))
    if draft.steps != action.steps:
        # Translators: a step is one checker moved by one die.
        raise IllegalPlay(say("those steps do not fit this position"))
    match = replace(
        match,
        phase=Phase.ROLL,
        on_roll=action.by.opponent,
        position=draft.position.flipped(),
        dice=None,
        offer=None,
        has_offered=frozenset(),
        has_begun=True,
    )
    if draft.position.pips:
        return match
    return _end_game(match, Ending.BORNE_OFF, action.by, loss_now(match.position))


def _offer(match: Match, action: OfferResignation) -> Match:
    if not match.has_begun:
        raise IllegalAction(say("nothing has been played yet, so the match can simply be called off"))
    if match.phase is Phase.DOUBLED:
        raise IllegalAction(say("the double must be answered first"))
    if match.phase is Phase.OPENING:
        raise IllegalAction(say("no game is in progress"))
    most = match.most_to_lose(action.by)
    if action.win >= most:
        return _end_game(match, Ending.RESIGNED, action.by.opponent, most)
    if action.by in match.has_offered:
        raise IllegalAction(say("you have already offered to resign this turn"))
    if match.offer:
        raise IllegalAction(say("your opponent has offered to resign: answer that first"))
    return replace(match, offer=action, has_offered=match.has_offered | {action.by})


def _offer_to(match: Match, color: Color) -> OfferResignation:
    if not match.offer:
        raise IllegalAction(say("no resignation is on offer"))
    if match.offer.by is color:
        raise NotYourTurn(say("it is for your opponent to answer your offer"))
    return match.offer


def _end_game(match: Match, ending: Ending, winner: Color, win: Win) -> Match:
    if match.length == 1:
        win = Win.SINGLE
    points = match.cube.value * win
    phase = Phase.OVER if points >= match.away(winner) else Phase.OPENING
    score = match.score.replacing(winner, match.score[winner] + points)
    return _ended(replace(match, score=score), phase, Outcome(ending, winner, points, win))


def _forfeit(match: Match, ending: Ending, winner: Color) -> Match:
    outcome = Outcome(ending, winner, match.away(winner))
    return _ended(replace(match, score=match.score.replacing(winner, match.length)), Phase.OVER, outcome)


def _ended(match: Match, phase: Phase, outcome: Outcome) -> Match:
    return replace(match, phase=phase, outcome=outcome, dice=None, offer=None, has_offered=frozenset())
