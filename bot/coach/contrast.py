"""What sets two plays apart, in a sentence. It states facts about the two positions, not the evaluator's reasons."""

from collections.abc import Iterator
from itertools import islice

from bot.coach.rolls import ROLLS, ways
from engine.plays import Play, legal_plays
from engine.position import BAR, HOME_POINTS, OFF, Position

_MOST_DIFFERENCES = 3
_OPPOSING_HOME = BAR - HOME_POINTS


def contrast(position: Position, made: Play, best: Play) -> str:
    """Such as "The best play makes the 5-point and leaves no shots instead of 11." Points are the mover's."""
    if made.result == best.result:
        return "That is the best play."
    found = list(islice(_differences(position, made.result, best.result), _MOST_DIFFERENCES))
    return f"The best play {_listed(found or [_placement(made.result, best.result)])}."


def shots(position: Position) -> int:
    """How many of the opponent's 36 rolls can hit, once the mover has left `position`."""
    if not position.has_contact:
        return 0
    theirs = position.flipped()
    return sum(
        ways(dice) for dice in ROLLS if any(step.hits for play in legal_plays(theirs, dice) for step in play.steps)
    )


def _differences(before: Position, made: Position, best: Position) -> Iterator[str]:
    """The weightiest first."""
    yield from _hits(before, made, best)
    if best.has_contact or made.has_contact:
        yield from _points(before, made, best)
    if best.has_contact != made.has_contact:
        lead = best.flipped().pips - best.pips
        race = f"{_counted(abs(lead), 'pip')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        yield f"{'keeps' if best.has_contact else 'breaks'} contact while {race} in the race"
    if (best_shots := shots(best)) != (made_shots := shots(made)):
        yield f"{'leaves' if best_shots < made_shots else 'accepts'} {_instead(best_shots, made_shots, 'shot')}"
    if best.mine[OFF] != made.mine[OFF]:
        yield f"bears off {_instead(best.mine[OFF] - before.mine[OFF], made.mine[OFF] - before.mine[OFF], 'checker')}"
    if _back(best) < _back(made):
        yield "gets a back checker out" if _back(made) - _back(best) == 1 else "gets back checkers out"
    elif _back(best) > _back(made):
        yield "stays back"
    if not best.has_contact and _outside(best) < _outside(made):
        yield f"leaves {_instead(_outside(best), _outside(made), 'checker')} to bring home"


def _hits(before: Position, made: Position, best: Position) -> Iterator[str]:
    made_hits, best_hits = (
        [point for point in range(1, BAR) if before.opposing(point) and not after.opposing(point)]
        for after in (made, best)
    )
    extra = [point for point in best_hits if point not in made_hits]
    spared = [point for point in made_hits if point not in best_hits]
    if extra and spared:
        yield f"hits on {_named(extra)} instead of {_named(spared)}"
    elif extra:
        yield f"{'also ' if made_hits else ''}hits on {_named(extra)}"
    elif spared:
        yield f"does not hit on {_named(spared)}"


def _points(before: Position, made: Position, best: Position) -> Iterator[str]:
    held, with_made, with_best = (
        {point for point in range(1, BAR) if each.mine[point] > 1} for each in (before, made, best)
    )
    gained, forgone = sorted(with_best - with_made - held), sorted(with_made - with_best - held)
    if gained:
        yield f"makes {_named(gained)}" + (f" instead of {_named(forgone)}" if forgone else "")
    if kept := sorted((with_best - with_made) & held):
        yield f"keeps {_named(kept)}"
    if cleared := sorted((with_made - with_best) & held):
        yield f"{'gives up' if any(best.mine[point] for point in cleared) else 'clears'} {_named(cleared)}"
    if forgone and not gained:
        yield f"does not make {_named(forgone)}"


def _placement(made: Position, best: Position) -> str:
    more = [point for point in range(1, BAR) if best.mine[point] > made.mine[point]]
    fewer = [point for point in range(1, BAR) if best.mine[point] < made.mine[point]]
    return f"differs only in where the checkers stand: more on {_named(more)}, fewer on {_named(fewer)}"


def _back(position: Position) -> int:
    return sum(position.mine[_OPPOSING_HOME:])


def _outside(position: Position) -> int:
    return sum(position.mine[HOME_POINTS + 1 :])


def _named(points: list[int]) -> str:
    return f"the {_listed([f'{point}-' for point in points])}point{'s' if len(points) > 1 else ''}"


def _instead(best: int, made: int, noun: str) -> str:
    return f"{_counted(best, noun)} instead of {made or 'none'}"


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
