"""The computer's side of a match."""

from random import Random

from bot.coach.advice import Chances, CubeAdvice
from bot.coach.search.boards import native_board
from bot.coach.search.certainty import certain_loss
from bot.coach.search.checkers import PlaySearch
from bot.coach.search.cube import CubeSearch
from bot.coach.search.misjudgement import MISJUDGEMENTS
from bot.coach.search.network import Network
from bot.coach.search.situation import Situation
from bot.model.levels import Level
from engine.actions import AcceptResignation, Action, Double, Move, OfferResignation, Pass, RefuseResignation, Take, Win
from engine.color import Color
from engine.dice import Dice
from engine.match import Match, Phase
from engine.plays import Play, legal_plays
from engine.steps import Step

# The network gives an impossible gammon a trace of a chance, which is no reason to refuse a resignation.
_TRACE_EQUITY = 0.002


def decide(network: Network, match: Match, color: Color, level: Level) -> Action | None:
    """None means roll. The same state always gets the same answer, so asking again after a crash changes nothing."""
    if match.offer and match.offer.by is not color:
        return AcceptResignation(color) if _is_enough(network, match, match.offer) else RefuseResignation(color)
    if match.phase is Phase.DOUBLED:
        return Take(color) if _cube_opinion(network, match, level).should_take else Pass(color)
    if match.has_begun and (loss := certain_loss(match)):
        return OfferResignation(color, loss)
    if match.dice:
        return Move(color, match.dice, _steps(network, match, match.dice, level))
    if not match.stakes.may_double(color):
        return None
    return Double(color) if _cube_opinion(network, match, level).should_double else None


def _steps(network: Network, match: Match, dice: Dice, level: Level) -> tuple[Step, ...]:
    plays = legal_plays(match.position, dice)
    if len(plays) <= 1:
        return plays[0].steps if plays else ()
    search = PlaySearch(network, match.position, _situation(match))
    if misjudgement := MISJUDGEMENTS.get(level):
        return misjudgement.choose(search.rank(plays, 1), _chance(match)).steps
    return search.best(plays).play.steps


def _cube_opinion(network: Network, match: Match, level: Level) -> CubeAdvice:
    search = CubeSearch(network, native_board(match.position), _situation(match))
    answering = match.phase is Phase.DOUBLED
    if not (misjudgement := MISJUDGEMENTS.get(level)):
        return search.advice(3) if answering else search.screened_advice()
    if search.situation.doubling_is_free and not answering:
        return search.advice(2)
    return misjudgement.misread(search.advice(2), _chance(match))


def _is_enough(network: Network, match: Match, offer: OfferResignation) -> bool:
    """Whether the offer is worth as much as playing on, with any dice that are already on the table."""
    situation = _situation(match)
    if match.dice:
        search = PlaySearch(network, match.position, situation)
        best = search.best(legal_plays(match.position, match.dice) or [Play((), match.position)])
        playing_on = search.rank([best.play], 3)[0].equity
    else:
        playing_on = network.before_roll(native_board(match.position), situation, 3).equity
    if offer.by is match.on_roll:
        playing_on, situation = -playing_on, situation.flipped()
    offered = Chances(1, offer.win >= Win.GAMMON, offer.win >= Win.BACKGAMMON, 0, 0)
    return network.equity_of_ending(offered, situation) >= playing_on - _TRACE_EQUITY


def _situation(match: Match) -> Situation:
    return Situation(match.stakes, match.on_roll)


def _chance(match: Match) -> Random:
    return Random(
        f"{match.position.id} {match.dice} {match.phase.value} {match.length} {match.score.both} {match.rolls}"
    )
