"""A review's third ply, over only as many rolls as it takes to tell no error from an error, and that from a blunder."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from bot.coach.advice import FULL_PLIES, CubeAdvice, RankedPlay
from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD
from bot.coach.search.boards import native_board
from bot.coach.search.checkers import PlaySearch, contenders, find, ranking
from bot.coach.search.cube import CLOSE, CubeSearch
from bot.coach.search.network import Value
from bot.coach.search.sampling import BATCHES, Sample
from engine.plays import Play
from engine.position import CHECKERS, OFF, Position
from engine.transcript import Turn

_VERDICTS = (ERROR_THRESHOLD, BLUNDER_THRESHOLD)
_STANDARD_ERRORS = 2
"""How far from a verdict's line an estimate must be, to be taken as on its side."""
# A double that the bare network finds wrong by this much is not considered.
_FAR_FROM_DOUBLING = 0.05


def deepen_cube(search: CubeSearch, turn: Turn) -> CubeAdvice:
    """At 2 plies if the player rolled and that was clearly right."""
    shallow = search.with_option_to_double(2)
    if not turn.doubled and shallow.double_loss >= CLOSE:
        return shallow
    if not turn.position.has_contact or search.network.deepest < FULL_PLIES:
        # A race is quick to search, and a short one turns on doubles, which no sample has.
        return search.advice(3)

    rolling = Sample(search, Value(search.no_double(), shallow.chances))
    taken = Sample.after_take(search, Value(shallow.double_take, shallow.chances))
    for batch in BATCHES:
        rolling.add(batch)
        taken.add(batch)
        no_double, chances = rolling.value()
        advice = replace(shallow, no_double=no_double, double_take=taken.value().equity, chances=chances)
        doubling_gains, passing_gains = advice.doubled - no_double, advice.double_take - advice.double_pass
        is_open = _is_near(
            -doubling_gains if turn.doubled else doubling_gains,
            _VERDICTS,
            rolling.doubt(taken if advice.should_take else None),
        )
        if turn.taken is not None:
            is_open |= _is_near(passing_gains if turn.taken else -passing_gains, _VERDICTS, taken.doubt())
        # Each of these equities is shown by itself, so what its rolls have in common does not cancel as in a gap.
        if batch is not BATCHES[0] and not is_open:
            break
    return search.without_false_edge(advice)


@dataclass(frozen=True, slots=True)
class _Reply:
    """The opponent's turn after a play, with the cube action that 2 plies choose."""

    sample: Sample
    least: float = -inf
    most: float = inf
    """The opponent's equity cannot leave these bounds, where a double that is passed sets one."""

    def movers_value(self) -> Value:
        equity, chances = self.sample.value()
        return Value(-min(max(equity, self.least), self.most), chances.flipped())


def deepen_plays(search: PlaySearch, shallow: list[RankedPlay], made: Play) -> list[RankedPlay]:
    """A ranking at 2 plies, revised for `made` and the contenders."""
    if any(each.play.result.mine[OFF] == CHECKERS for each in shallow):
        # No roll follows a play that ends the game, and the others leave too little to be misjudged.
        return shallow
    plays = (*contenders(shallow, most=3, within=0.03), made)
    replies = {play.result: _reply(search, find(shallow, play)) for play in plays}
    ranked = shallow
    for batch in BATCHES:
        for reply in replies.values():
            reply.sample.add(batch)
        ranked = _revised(ranked, {result: reply.movers_value() for result, reply in replies.items()})
        loss = find(ranked, made).loss
        best, *rivals = (each for each in ranked if each.play.result in replies)
        is_open = False
        for rival in rivals:
            result = rival.play.result
            doubt = replies[result].sample.doubt(replies[best.play.result].sample)
            if result == made.result:
                is_open |= _is_near(loss, _VERDICTS, doubt)
            # A blunder makes a puzzle if every other play is one too, and a play that leads may yet be an error.
            elif _is_near(rival.loss, [BLUNDER_THRESHOLD if loss else -ERROR_THRESHOLD], doubt):
                is_open = True
            elif rival.loss > _STANDARD_ERRORS * doubt:
                del replies[result]
        if not is_open:
            break
    return ranked


def _reply(search: PlaySearch, shallow: RankedPlay) -> _Reply:
    board, root = native_board(shallow.play.result.flipped()), native_board(search.position)
    cube = CubeSearch(search.network, board, search.situation.flipped(), root)
    start = Value(-shallow.equity, shallow.chances.flipped())
    if not cube.situation.may_double or cube.with_option_to_double(1).double_loss >= _FAR_FROM_DOUBLING:
        return _Reply(Sample(cube, start))
    advice = cube.with_option_to_double(2)
    if not cube.hides_no_double(advice):
        return _Reply(Sample(cube, start), least=-inf if advice.should_take else advice.double_pass)
    if not advice.should_take:
        start = Value(advice.double_take, start.chances)
    return _Reply(Sample.after_take(cube, start), most=advice.double_pass)


def _revised(ranked: list[RankedPlay], values: dict[Position, Value]) -> list[RankedPlay]:
    """A play that has no new value is taken to stay as far behind the best of those that have."""
    anchor = next(each for each in ranked if each.play.result in values)
    shift = values[anchor.play.result].equity - anchor.equity
    return ranking(
        (each.play, values.get(each.play.result, Value(each.equity + shift, each.chances))) for each in ranked
    )


def _is_near(gap: float, lines: Iterable[float], doubt: float) -> bool:
    return any(abs(gap - line) < _STANDARD_ERRORS * doubt for line in lines)
