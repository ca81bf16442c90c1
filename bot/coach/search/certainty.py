"""Losses that no dice and no play can change. Counted exactly: an evaluator's 0.0% is not a proof."""

from functools import lru_cache

from bot.coach.rolls import ROLLS
from engine.actions import Win
from engine.match import Match
from engine.plays import legal_plays
from engine.position import BAR, HOME_POINTS, OFF, Position

# Looking further ahead costs much more, and the same loss is found a turn later.
_HORIZON_ROLLS = 4
_SMALLEST_ROLL_PIPS = 3


def certain_loss(match: Match) -> Win | None:
    """What the side on roll will lose, if it cannot lose less or more, even should the opponent play badly."""
    position, loss = match.position, match.most_to_lose(match.on_roll)
    if position.has_contact:
        return None
    if match.dice:
        rolls_left = min(_rolls_to_avoid(loss, play.result) for play in legal_plays(position, match.dice))
    else:
        rolls_left = _rolls_to_avoid(loss, position) - 1
    opponent = Position.of(dict(enumerate(position.theirs[1:], 1)), {})
    return loss if _must_finish(opponent, min(rolls_left, _HORIZON_ROLLS)) else None


def _rolls_to_avoid(loss: Win, position: Position) -> int:
    """With double sixes every turn."""
    goal = {Win.SINGLE: OFF, Win.GAMMON: HOME_POINTS, Win.BACKGAMMON: BAR - HOME_POINTS - 1}[loss]
    steps = sum(count * -((goal - point) // 6) for point, count in enumerate(position.mine) if point > goal)
    if loss is Win.GAMMON and not position.mine[OFF]:
        steps += 1
    return -(-steps // 4)


@lru_cache(maxsize=4096)
def _must_finish(position: Position, rolls: int) -> bool:
    if not position.pips:
        return True
    if position.pips > _SMALLEST_ROLL_PIPS * rolls:
        return False
    return all(_must_finish(play.result, rolls - 1) for dice in ROLLS for play in legal_plays(position, dice))
