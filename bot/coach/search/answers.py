"""Which search answers which question, and how deep it may go."""

from contextlib import suppress
from math import inf
from typing import assert_never

from bot.coach.advice import FULL_PLIES
from bot.coach.questions import AdviseCube, Analyse, Call, Classify, Decide, FindWindow, Question, RankPlays
from bot.coach.search import checkers, cube, grading, opponent, window
from bot.coach.search.boards import native_board
from bot.coach.search.network import Network
from bot.coach.search.situation import Situation
from bot.coach.search.work import TooMuchWork

MOST_POSITIONS = 500_000
"""For one question at one depth."""


def answer_to(question: Question, network: Network) -> object:
    """A search that would pass its allowance starts again a ply shallower. One ply is always cheap enough."""
    for plies in range(FULL_PLIES, 1, -1):
        with suppress(TooMuchWork):
            return _search(question, network.within(plies, MOST_POSITIONS))
    return _search(question, network.within(1, inf))


def _search(question: Question, network: Network) -> object:
    match question:
        case Decide(match, color, level):
            return opponent.decide(network, match, color, level)
        case RankPlays(position, dice, stakes, color, including):
            return checkers.rank_plays(network, position, dice, stakes, color, including)
        case AdviseCube(position, stakes, color):
            return cube.advise_cube(network, position, stakes, color)
        case FindWindow(position, stakes, color, chances):
            return window.doubling_window(network, position, Situation(stakes, color), chances)
        case Analyse(turn):
            return grading.analyse(network, turn)
        case Classify(positions):
            return [network.game_plan(native_board(each)) for each in positions]
        case Call(function, arguments):
            return function(network, *arguments)
        case _:
            assert_never(question)
