"""Calls bgsage's network. Depths are in its plies, where 1 is the bare network and 3 is GNU Backgammon's 2-ply."""

from copy import copy
from dataclasses import astuple
from math import inf
from typing import NamedTuple, Self

from bot.coach.advice import FULL_PLIES, Chances
from bot.coach.rolls import ROLLS
from bot.coach.search.boards import Board
from bot.coach.search.situation import Situation
from bot.coach.search.work import Allowance
from bot.model.study.topics import Topic
from engine.dice import Dice


class Value(NamedTuple):
    equity: float
    """Normalised to the present cube: 1 is a single win."""
    chances: Chances


class Network:
    """Constructing one loads native code that can crash or hang, so the bot leaves that to its worker."""

    def __init__(self) -> None:
        import bgbot_cpp as native
        from bgsage.weights import bearoff_db_path, default_weights

        # bgsage's analyzers reload the weights for each cube decision, so everything goes through one lower call.
        weights = default_weights()
        self._native = native
        self._bearoff = native.BearoffDB()
        self._bearoff.load(bearoff_db_path())
        if not self._bearoff.is_loaded():
            raise OSError("bgsage's bear-off database is missing")
        self._strategy = native.create_strategy(
            weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        )
        self.deepest = FULL_PLIES
        self._allowance = Allowance(inf, self.count_plays)

    def within(self, plies: int, positions: float) -> Self:
        """The same network, which looks no deeper than `plies` and raises TooMuchWork rather than overspend."""
        bounded = copy(self)
        bounded.deepest, bounded._allowance = plies, Allowance(positions, self.count_plays)
        return bounded

    def before_roll(self, board: Board, situation: Situation, plies: int, root: Board | None = None) -> Value:
        """For the side on roll. From 2 plies up, the equity includes its option to double now."""
        [(equity, chances)] = self._evaluate([board], situation, plies, root or board)
        return Value(equity, Chances(*chances))

    def after_plays(self, results: list[Board], situation: Situation, plies: int, root: Board) -> list[Value]:
        """For the side that has just moved from `root`, which chooses the network that compares the results."""
        found = self._evaluate(list(map(self._native.flip_board, results)), situation.flipped(), plies, root)
        return [
            Value(-equity, Chances(1 - win, lose_gammon, lose_backgammon, gammon, backgammon))
            for equity, (win, gammon, backgammon, lose_gammon, lose_backgammon) in found
        ]

    def best_result(self, board: Board, dice: Dice, situation: Situation, root: Board | None = None) -> Board:
        """The board after the bare network's choice of play, seen by the opponent."""
        results: list[Board] = [self._native.flip_board(each) for each in self._native.possible_moves(board, *dice)]
        equities = [equity for equity, _ in self._evaluate(results, situation.flipped(), 1, root or board)]
        return results[equities.index(min(equities))]

    def count_plays(self, board: Board) -> int:
        return sum(len(self._native.possible_moves(board, *dice)) for dice in ROLLS)

    def game_plan(self, board: Board) -> Topic:
        return _GAME_PLANS[self._native.classify_game_plan(board)]

    def match_chance(self, equity: float, situation: Situation) -> float:
        return float(self._native.eq2mwc(equity, *_score(situation)))

    def equity(self, match_chance: float, situation: Situation) -> float:
        return float(self._native.mwc2eq(match_chance, *_score(situation)))

    def equity_of_ending(self, chances: Chances, situation: Situation) -> float:
        """What a game of a match is worth if it ends as `chances` say, with the cube where it is."""
        return self.equity(self._native.cubeless_mwc(astuple(chances), *_score(situation)), situation)

    def _evaluate(
        self, boards: list[Board], situation: Situation, plies: int, root: Board
    ) -> list[tuple[float, list[float]]]:
        plies = min(plies, self.deepest)
        self._allowance.spend(boards, plies)
        search, owners, stakes = self._native.cubeful_probs_and_equity_nply, self._native.CubeOwner, situation.stakes
        owner = {None: owners.CENTERED, situation.color: owners.PLAYER}.get(stakes.cube.owner, owners.OPPONENT)
        # By position, because matching keywords would cost as much as a 1-ply evaluation.
        arguments = (
            *(owner, self._strategy, plies, *_UNUSED_FILTER, _THREADS),
            *(stakes.cube.value, *situation.away, stakes.crawford),
            *(stakes.jacoby, stakes.beavers, self._bearoff, root),
        )
        found = (search(board, *arguments) for board in boards)
        return [(each["equity"], each["probs"]) for each in found]


_UNUSED_FILTER = (5, 0.08)
_THREADS = 1
_GAME_PLANS = {
    "purerace": Topic.RACE,
    "racing": Topic.RACE,
    "attacking": Topic.ATTACK,
    "priming": Topic.PRIME,
    "anchoring": Topic.ANCHOR,
}


def _score(situation: Situation) -> tuple[int, int, int, bool]:
    return *situation.away, situation.stakes.cube.value, situation.stakes.crawford
