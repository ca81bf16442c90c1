"""What the best play gains over the play made, and what it pays. These are facts, not the evaluator's reasons."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from bot.coach.advice import Chances
from bot.coach.jargon import Reason
from bot.coach.reasons import attack, back_checkers, race, safety, structure
from bot.coach.reasons.merit import Merit, listed
from bot.coach.reasons.outcomes import where_it_lies
from engine.plays import Play
from engine.position import Position

MAX_CHARACTERS = 270
"""What a phone has room for, between a board and its buttons."""
NO_REASON = "Nothing simple to count favours the best play."

_ALWAYS = (
    attack.hits,
    safety.fewer_shots,
    back_checkers.contact,
    race.borne_off,
    race.last_roll,
    race.getting_home,
    race.saving_backgammon,
    race.wastage,
)
_WITH_CONTACT = (
    attack.entering,
    attack.ammunition,
    attack.aim,
    attack.outfield_control,
    safety.fewer_blots,
    safety.tidy_board,
    safety.duplication,
    safety.coming_home,
    structure.points,
    structure.longer_prime,
    structure.slot,
    structure.more_builders,
    structure.point_making,
    structure.checkers_in_play,
    structure.distribution,
    structure.timing,
    back_checkers.anchor,
    back_checkers.running,
    back_checkers.advancing,
    back_checkers.connection,
)
_MOST_GAINS = 3
_MOST_COSTS = 2
_LEAST_WEIGHT = 1
# Beside the weightiest gain, a fact this much lighter only distracts.
_LEAST_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Balance:
    """The best play's merits and the other play's, the weightiest first."""

    gains: list[Merit]
    costs: list[Merit]


def play_reason(
    position: Position,
    made: Play,
    best: Play,
    chances: tuple[Chances, Chances] | None = None,
    *,
    gammons_count: bool = True,
    for_opponent: bool = False,
) -> Reason:
    """Plain sentences, by default in the mover's numbers. `chances` are the mover's after `made` and after `best`."""
    if made.result == best.result:
        return Reason("That is the best play.")
    ending = where_it_lies(*chances, gammons_count=gammons_count) if chances else Reason()
    found = balance(position, made, best, for_opponent=for_opponent)
    if not found.gains:
        # Its costs alone would argue for the other play.
        return Reason(NO_REASON).then(ending)
    gains, costs = found.gains, found.costs
    while len((reason := _worded(gains, costs).then(ending)).text) > MAX_CHARACTERS and len(gains + costs) > 1:
        (gains if len(gains) > len(costs) else costs).pop()
    return reason


def balance(position: Position, made: Play, best: Play, *, for_opponent: bool = False) -> Balance:
    """As much as is worth saying. What a gain has praised, no cost takes back."""
    gains = merits(position, best.result, made.result, for_opponent=for_opponent)
    costs = merits(position, made.result, best.result, for_opponent=for_opponent)
    least = _LEAST_SHARE * gains[0].weight if gains else 0
    gains = [each for each in gains if each.weight >= least][:_MOST_GAINS]
    judged = {subject for each in gains for subject in each.about}
    costs = [each for each in costs if each.weight >= least and judged.isdisjoint(each.about)]
    return Balance(gains, costs[:_MOST_COSTS])


def merits(before: Position, this: Position, other: Position, *, for_opponent: bool = False) -> list[Merit]:
    """What the play that leaves `this` has over the one that leaves `other`, the weightiest first."""
    comparisons = (*_ALWAYS, *(_WITH_CONTACT if this.has_contact else ()))
    found = [
        each.numbered(for_opponent=for_opponent) for compare in comparisons for each in compare(before, this, other)
    ]
    return sorted((each for each in found if each.weight >= _LEAST_WEIGHT), key=lambda each: -each.weight)


def _worded(gains: list[Merit], costs: list[Merit]) -> Reason:
    text = f"The best play {listed([each.gain for each in gains])}."
    if costs:
        text += f" In return it {listed([each.cost for each in costs])}."
    return Reason(text, reduce(or_, (each.jargon for each in gains + costs)))
