"""Ranking plays: all of them at a glance, and only the contenders in depth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.coach.advice import FULL_PLIES, SAME_EQUITY, RankedPlay
from bot.coach.search.boards import native_board
from bot.coach.search.network import Network, Value
from bot.coach.search.situation import Situation
from engine.color import Color
from engine.dice import Dice
from engine.plays import Play, legal_plays
from engine.position import OFF, Position
from engine.stakes import Stakes

HINTED_PLAYS = 5
_HINT_CANDIDATES = 10


@dataclass(frozen=True, slots=True)
class PlaySearch:
    network: Network
    position: Position
    situation: Situation

    def rank(self, plays: Iterable[Play], plies: int) -> list[RankedPlay]:
        """Best first, each result once. Equities compare only within one ranking, since each depth has its own bias."""
        distinct = list({play.result: play for play in plays}.values())
        results = [native_board(play.result) for play in distinct]
        values = self.network.after_plays(results, self.situation, plies, native_board(self.position))
        return ranking(zip(distinct, values, strict=True))

    def best(self, plays: list[Play]) -> RankedPlay:
        """The strongest choice that is quick enough for a turn."""
        ranked = self.rank(plays, 1)
        ranked = self.rank(contenders(ranked, most=6, within=0.16), 2)
        close = contenders(ranked, most=3, within=0.03)
        return self.rank(close, 3)[0] if len(close) > 1 else ranked[0]


def ranking(valued: Iterable[tuple[Play, Value]]) -> list[RankedPlay]:
    # Where the score or the cube makes plays equal, a sensible one is still wanted: save the gammon, bear off.
    ranked = sorted(
        valued,
        key=lambda each: (each[1].equity + SAME_EQUITY * each[1].chances.points, each[0].result.mine[OFF]),
        reverse=True,
    )
    best = ranked[0][1].equity if ranked else 0.0
    return [RankedPlay(play, equity, max(best - equity, 0.0), chances) for play, (equity, chances) in ranked]


def contenders(ranked: list[RankedPlay], *, most: int, within: float) -> list[Play]:
    return [each.play for each in ranked[:most] if each.loss <= within]


def find(ranked: list[RankedPlay], play: Play) -> RankedPlay:
    return next(each for each in ranked if each.play.result == play.result)


def rank_plays(
    network: Network, position: Position, dice: Dice, stakes: Stakes, color: Color, including: Play | None
) -> list[RankedPlay]:
    """The best five and `including`, all at one depth."""
    search = PlaySearch(network, position, Situation(stakes, color))
    extra = [including] if including else []
    ranked = search.rank(legal_plays(position, dice), 1)
    ranked = search.rank((each.play for each in ranked[:_HINT_CANDIDATES]), 2)
    ranked = search.rank([*(each.play for each in ranked[:HINTED_PLAYS]), *extra], FULL_PLIES)
    return [replace(each, plies=network.deepest) for each in ranked]
