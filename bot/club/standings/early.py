"""Matches that were given up early. They cost the loser in full, but a second account cannot feed the winner."""

from collections.abc import Iterable

from engine.actions import Action, Move, Open
from engine.color import Color
from engine.match import Ending, Outcome

MOST_GAIN = 30
"""From one opponent's early losses, in a season."""
PLAYS_TO_RESIGN, PLAYS_TO_PASS, PLAYS_A_POINT = 10, 4, 3
"""A game is given up early by a player who has had fewer turns in it, or fewer than that for each point it costs."""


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
            points = min(outcome.points, length - score)
            fewest = PLAYS_TO_PASS if outcome.ending is Ending.PASSED else PLAYS_TO_RESIGN
            if outcome.ending is not Ending.BORNE_OFF and had < max(fewest, PLAYS_A_POINT * points):
                early += points
            score += outcome.points
    return 2 * early > length
