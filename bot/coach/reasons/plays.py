"""What the best play gains over the play made, and what it pays. These are facts, not the evaluator's reasons."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from bot.coach.advice import Chances
from bot.coach.jargon import Reason
from bot.coach.reasons import attack, back_checkers, race, safety, structure
from bot.coach.reasons.fitting import Fitted
from bot.coach.reasons.merit import Merit
from bot.coach.reasons.outcomes import where_it_lies
from engine.plays import Play
from engine.position import Position
from engine.text import Text, Words, say, sentences

NO_REASON = say("Nothing simple to count favours the best play.")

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
        return Reason(say("That is the best play."))
    ending = where_it_lies(*chances, gammons_count=gammons_count) if chances else Reason()
    found = balance(position, made, best, for_opponent=for_opponent)
    # Its costs alone would argue for the other play.
    facts, wordings = (found.gains + found.costs, list(_ever_shorter(found))) if found.gains else ([], [NO_REASON])
    text = Fitted((*(sentences(each, ending.text) for each in wordings), wordings[-1]))
    return Reason(text, reduce(or_, (each.jargon for each in facts), ending.jargon))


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
        each.for_opponent() if for_opponent else each
        for compare in comparisons
        for each in compare(before, this, other)
    ]
    return sorted((each for each in found if each.weight >= _LEAST_WEIGHT), key=lambda each: -each.weight)


def _ever_shorter(found: Balance) -> Iterator[Words]:
    """Each time without one more of the lightest facts, down to the weightiest gain."""
    gains, costs = [each.gain for each in found.gains], [each.cost for each in found.costs]
    while gains:
        yield sentences(
            # Translators: a play is the moving of checkers for one roll. {facts} is a list of what the best one does
            # better than another: "it makes the 5-point; it leaves 2 shots instead of 11". Keep it short.
            say("The best play's gains: {facts}.", facts=_in_a_row(gains)),
            # Translators: it follows the best play's gains, and lists what that play does worse than the other.
            say("Its costs: {facts}.", facts=_in_a_row(costs)) if costs else None,
        )
        (gains if len(gains) > len(costs) else costs).pop()


def _in_a_row(facts: list[Text]) -> Text:
    first, *rest = facts
    # Translators: only what separates the items of a list, where ";" is not right for that, as in Greek.
    return say("{fact}; {more_facts}", fact=first, more_facts=_in_a_row(rest)) if rest else first
