"""Cube decisions, and the average roll that they and luck are measured from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.coach.advice import FULL_PLIES, SAME_EQUITY, CubeAdvice
from bot.coach.rolls import ROLLS, ways
from bot.coach.search.boards import Board, native_board
from bot.coach.search.network import Network, Value
from bot.coach.search.situation import Situation
from engine.color import Color
from engine.dice import Dice
from engine.position import Position
from engine.stakes import Stakes

CLOSE = 0.03
"""A decision that two plies leave this close is searched at three."""
# Searches with and without the cube turned choose slightly different plays, so their equities differ by up to this.
_SEARCH_NOISE = 0.01


@dataclass(frozen=True, slots=True)
class CubeSearch:
    network: Network
    board: Board
    situation: Situation
    root: Board | None = None
    """Where the search began, if not at `board`. It chooses the network."""

    def advice(self, plies: int) -> CubeAdvice:
        plies = min(plies, self.network.deepest)
        advice = self.with_option_to_double(plies)
        if plies > 1 and self.hides_no_double(advice):
            advice = replace(advice, no_double=self.average_roll(plies))
        return self.without_false_edge(advice)

    def without_false_edge(self, advice: CubeAdvice) -> CubeAdvice:
        if advice.may_double and self.situation.doubling_is_free:
            # Doubling risks nothing here, so any edge for waiting over a take is the search's noise.
            return replace(advice, no_double=min(advice.no_double, advice.double_take))
        return advice

    def screened_advice(self) -> CubeAdvice:
        """At full depth only if doubling is right or nearly so."""
        advice = self.with_option_to_double(2)
        return self.advice(3) if advice.double_loss < CLOSE else advice

    def no_double(self) -> float:
        """The equity of rolling, at 2 plies."""
        if not self.situation.may_double:
            return self.network.before_roll(self.board, self.situation, 2).equity
        advice = self.with_option_to_double(2)
        return self.average_roll(2) if self.hides_no_double(advice) else advice.no_double

    def average_roll(self, plies: int, rolls: Sequence[Dice] = ROLLS) -> float:
        return sum(ways(dice) * self.after_roll(dice, plies - 1) for dice in rolls) / sum(map(ways, rolls))

    def after_roll(self, dice: Dice, plies: int) -> float:
        """The equity once `dice` are played as the bare network would, with the opponent free to double next."""
        return -self.next_turn(self.best_result(dice), plies).equity

    def best_result(self, dice: Dice) -> Board:
        return self.network.best_result(self.board, dice, self.situation, self.root)

    def next_turn(self, result: Board, plies: int) -> Value:
        """The value of `result` to the opponent, who is on roll there and free to double."""
        reply = CubeSearch(self.network, result, self.situation.flipped(), self.root or self.board)
        if plies > 1 or not reply.situation.may_double or not any(count < 0 for count in result[1:25]):
            return self.network.before_roll(result, reply.situation, plies, reply.root)
        advice = reply.with_option_to_double(1)
        return Value(max(advice.no_double, advice.doubled), advice.chances)

    def with_option_to_double(self, plies: int) -> CubeAdvice:
        """From 2 plies up, `no_double` here is the better of doubling and rolling: bgsage reports only that."""
        network, situation = self.network, self.situation
        equity, chances = network.before_roll(self.board, situation, plies, self.root)
        doubled = self.at_present_cube(network.before_roll(self.board, situation.taken(), plies, self.root).equity)
        return CubeAdvice(equity, doubled, chances, situation.may_double, situation.stakes.beavers)

    def at_present_cube(self, doubled: float) -> float:
        """What an equity after a double and a take is worth now."""
        network, situation = self.network, self.situation
        if situation.is_money:
            return 2 * doubled
        return network.equity(network.match_chance(doubled, situation.taken()), situation)

    @staticmethod
    def hides_no_double(advice: CubeAdvice) -> bool:
        too_good = advice.no_double > advice.double_pass + SAME_EQUITY
        return advice.may_double and not too_good and advice.no_double < advice.doubled + _SEARCH_NOISE


def advise_cube(network: Network, position: Position, stakes: Stakes, color: Color) -> CubeAdvice:
    advice = CubeSearch(network, native_board(position), Situation(stakes, color)).advice(FULL_PLIES)
    return replace(advice, plies=network.deepest)
