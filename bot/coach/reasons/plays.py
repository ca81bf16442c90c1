"""What sets the best play apart from the play made."""

from bot.coach.advice import Chances
from bot.coach.contrast import contrast
from engine.plays import Play
from engine.position import Position


def explain_play(
    position: Position,
    made: Play,
    best: Play,
    chances: tuple[Chances, Chances] | None = None,
    *,
    gammons_count: bool = True,
) -> str:
    """Plain sentences, in the mover's numbering. `chances` are the mover's after `made` and after `best`."""
    text = contrast(position, made, best)
    if chances and made.result != best.result:
        text += f" It wins {chances[1].win:.1%} of games, against {chances[0].win:.1%}."
    return text
