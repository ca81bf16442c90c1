"""Matches that were given up early. They cost the loser in full, but a second account cannot feed the winner."""

from collections.abc import Iterable

from engine.actions import Action, Move, Open
from engine.color import Color
from engine.match import Ending, Outcome

MOST_GAIN = 30
"""From one opponent's early losses, in a season."""
PLAYS_TO_RESIGN, PLAYS_TO_PASS = 10, 4
"""A game is given up early by a player who has had fewer turns in it."""


def was_given_up_early(actions: Iterable[Action], outcomes: Iterable[Outcome], winner: Color, length: int) -> bool:
    """Whether such games brought over half of the points that the match needed."""
    turns: list[int] = []
    for action in actions:
        if isinstance(action, Open):
            turns.append(0)
        elif isinstance(action, Move) and action.by is not winner:
            turns[-1] += 1
    early = score = 0
    for had, outcome in zip(turns, outcomes, strict=False):
        if outcome.winner is winner:
            enough = {Ending.BORNE_OFF: 0, Ending.PASSED: PLAYS_TO_PASS}.get(outcome.ending, PLAYS_TO_RESIGN)
            early += min(outcome.points, length - score) * (had < enough)
            score += outcome.points
    return 2 * early > length
