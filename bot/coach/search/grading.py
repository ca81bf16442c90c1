"""Analysing one turn. The deep search is spent only where a choice seems to have lost something."""

from dataclasses import astuple, replace

from bot.coach.advice import FULL_PLIES, Chances, CubeAdvice, RankedPlay
from bot.coach.analysis import ERROR_THRESHOLD, Grade, PlayGrade, TurnAnalysis
from bot.coach.rolls import OPENING_ROLLS
from bot.coach.search.boards import native_board
from bot.coach.search.checkers import PlaySearch, contenders, find
from bot.coach.search.cube import CubeSearch
from bot.coach.search.deepening import deepen_cube, deepen_plays
from bot.coach.search.network import Network, Value
from bot.coach.search.situation import Situation
from engine.color import Color
from engine.dice import Dice
from engine.plays import Play, legal_plays
from engine.transcript import Turn

TRIVIAL_SPREAD = 0.001
"""A choice is no decision if the best and the worst of it are closer than this."""
_OBVIOUS_NO_DOUBLE = 0.2
_HOPELESS = -0.9


def analyse(network: Network, turn: Turn) -> TurnAnalysis:
    situation, board = Situation(turn.stakes, turn.by), native_board(turn.position)
    cube = CubeSearch(network, board, situation)
    before = _before_opening(cube, turn) if turn.opening else network.before_roll(board, situation, 2)
    chance = _white_chance(network, before, situation, turn.by)
    analysis = TurnAnalysis(chance, chance, plies=network.deepest)
    if situation.may_double and not turn.opening and (turn.doubled or turn.dice):
        analysis = with_cube(analysis, deepen_cube(cube, turn), turn)
    if turn.taken is False:
        cashed = Value(1.0, replace(before.chances, win=1.0))
        return replace(analysis, chance_after=_white_chance(network, cashed, situation, turn.by))
    if not turn.dice:
        return analysis

    situation = Situation(turn.play_stakes, turn.by)
    cube = CubeSearch(network, board, situation)
    luck = cube.after_roll(turn.dice, 1) - (before.equity if turn.opening else cube.no_double())
    swing = 0.0 if situation.is_money else network.match_chance(luck, situation) - network.match_chance(0, situation)
    grade, after = _grade_play(PlaySearch(network, turn.position, situation), turn.dice, turn.play)
    chance = _white_chance(network, Value(after.equity, after.chances), situation, turn.by)
    return replace(analysis, chance_after=chance, luck=_stored(luck), luck_chance=_stored(swing), play=grade)


def _no_double_counts(no_double: float, doubled: float) -> bool:
    """Whether rolling was a decision, given its equity and that of a double answered correctly."""
    return no_double - doubled < _OBVIOUS_NO_DOUBLE and no_double > _HOPELESS


def _before_opening(cube: CubeSearch, turn: Turn) -> Value:
    """Either side might have moved first, and that is part of the opening roll's luck."""
    other = CubeSearch(cube.network, native_board(turn.position.flipped()), cube.situation.flipped())
    equity = (cube.average_roll(2, OPENING_ROLLS) - other.average_roll(2, OPENING_ROLLS)) / 2
    return Value(equity, replace(cube.network.before_roll(cube.board, cube.situation, 1).chances, win=0.5))


def with_cube(analysis: TurnAnalysis, advice: CubeAdvice, turn: Turn) -> TurnAnalysis:
    loss = advice.double_loss if turn.doubled else advice.no_double_loss
    counts = turn.doubled or loss >= TRIVIAL_SPREAD or _no_double_counts(advice.no_double, advice.doubled)
    answer = None
    if turn.taken is not None:
        answer = Grade(
            _stored(advice.beaver_loss if turn.beavers else advice.take_loss if turn.taken else advice.pass_loss)
        )
    equities = (_stored(advice.no_double), _stored(advice.double_take)) if counts else None
    double = Grade(_stored(loss), counts)
    chances = _rounded(advice.chances) if max(double.loss, answer.loss if answer else 0) >= ERROR_THRESHOLD else None
    return replace(analysis, double=double, answer=answer, cube_equities=equities, cube_chances=chances)


def _grade_play(search: PlaySearch, dice: Dice, made: Play | None) -> tuple[PlayGrade | None, RankedPlay]:
    """The grade, and where the play left things. A roll that was never played is taken as played well."""
    plays = legal_plays(search.position, dice) or [Play((), search.position)]
    glance = search.rank(plays, 1)
    if len(plays) == 1 or not made or all(play.result != made.result for play in plays):
        return None, search.rank([glance[0].play], 2)[0]

    ranked = search.rank([*contenders(glance, most=5, within=0.16), glance[1].play, made], 2)
    if find(ranked, made).loss > 0 and search.network.deepest == FULL_PLIES:
        ranked = deepen_plays(search, ranked, made)
    played = find(ranked, made)
    counts = max(glance[-1].loss, played.loss) >= TRIVIAL_SPREAD
    loss = _stored(played.loss)
    chances = (_rounded(played.chances), _rounded(ranked[0].chances)) if loss >= ERROR_THRESHOLD else None
    return PlayGrade(loss, counts, ranked[0].play, _stored(ranked[1].loss), chances), played


def _white_chance(network: Network, value: Value, situation: Situation, by: Color) -> float:
    chance = value.chances.win if situation.is_money else network.match_chance(value.equity, situation)
    return _stored(min(max(chance if by is Color.WHITE else 1 - chance, 0.0), 1.0))


def _stored(number: float) -> float:
    """Rounded here, so that a review is the same before and after its analyses are stored."""
    return round(number, 4) + 0.0


def _rounded(chances: Chances) -> Chances:
    return Chances(*map(_stored, astuple(chances)))
