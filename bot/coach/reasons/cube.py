"""A cube decision's chances, beside the doubling window or the take point."""

from collections.abc import Iterator
from dataclasses import asdict
from enum import Enum, auto

from bot.coach.advice import Chances, Window
from bot.coach.coach import Coach
from bot.coach.jargon import Jargon, Reason
from bot.coach.reasons.fitting import Fitted
from bot.model.study.puzzles import CubeChoice
from engine.color import Color
from engine.formats.positions.setups import Setup
from engine.stakes import Stakes
from engine.text import Percent, Text, say, sentences

# The window comes from a formula and the verdict from a search, so this near a mark the formula claims nothing.
_NEAR_TAKE_POINT = 0.02
_NEAR_DOUBLING_POINT = 0.045
_NEAR_TOO_GOOD = 0.03
_SOME_GAMMONS = 0.005


class Standing(Enum):
    """Where the chances lie: the doubler's in the window, or the taker's beside the take point."""

    BELOW = auto()
    LOW = auto()
    NEAR_DOUBLE = auto()
    HIGH = auto()
    TOP = auto()
    PAST = auto()
    NEAR_TOO_GOOD = auto()
    TOO_GOOD = auto()
    FREE = auto()

    PASS = auto()
    NEAR_TAKE = auto()
    TAKE = auto()
    NEAR_BEAVER = auto()
    BEAVER = auto()

    @property
    def choice(self) -> CubeChoice | None:
        """The one that it argues for."""
        return _CHOICES.get(self)


_CHOICES = {
    **dict.fromkeys((Standing.BELOW, Standing.LOW, Standing.TOO_GOOD), CubeChoice.NO_DOUBLE),
    **dict.fromkeys((Standing.HIGH, Standing.TOP, Standing.PAST, Standing.FREE), CubeChoice.DOUBLE),
    **dict.fromkeys((Standing.TAKE, Standing.NEAR_BEAVER, Standing.BEAVER), CubeChoice.TAKE),
    Standing.PASS: CubeChoice.PASS,
}
_JARGON = {
    Standing.NEAR_TOO_GOOD: Jargon.TOO_GOOD,
    Standing.TOO_GOOD: Jargon.TOO_GOOD,
    Standing.NEAR_BEAVER: Jargon.BEAVER,
    Standing.BEAVER: Jargon.BEAVER,
}
# Translators: a search is the computer's looking ahead.
_EXCEPTION = say("Those figures are a rule of thumb, and a search finds this position to be an exception.")


async def cube_reason(
    coach: Coach, setup: Setup, chances: Chances | None, *, member: int, best: CubeChoice | None = None
) -> Reason:
    """Plain sentences, which never argue against `best`. May raise a CoachError.

    `chances` are those of the side on roll, also when the question is the opponent's take. Without them the evaluator
    searches the position.
    """
    if not setup.doubled and (reason := setup.stakes.why_no_double(setup.on_roll)):
        # Translators: {reason} is a clause that stands alone, such as "the Crawford game has no cube".
        return Reason(say("There is no double to consider ({reason}).", reason=reason), Jargon.CUBE)
    if chances is None:
        chances = (await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=member)).chances
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, chances, member=member)
    return worded(setup, chances, window, best)


def worded(setup: Setup, chances: Chances, window: Window, best: CubeChoice | None = None) -> Reason:
    said, window = standing(setup, chances, window), _as_shown(window)
    jargon = Jargon.CUBE | (Jargon.TAKE_POINT if setup.doubled else Jargon.WINDOW)
    jargon |= Jargon.AWAY if setup.stakes.length else Jargon.MONEY_PLAY
    if _has_gammons(chances):
        jargon |= Jargon.GAMMON
    if best and said.choice not in (best, None):
        verdict = _EXCEPTION
    else:
        verdict, jargon = _verdict(said, window), jargon | _JARGON.get(said, Jargon.NONE)
    return Reason(
        Fitted(tuple(sentences(*each, verdict) for each in _ever_fewer_figures(setup, chances, window))), jargon
    )


def standing(setup: Setup, chances: Chances, window: Window) -> Standing:
    """It is judged on the figures that the reader is given, or rounding could put one on the wrong side of another."""
    window = _as_shown(window)
    if setup.doubled:
        return _takers_standing(round(chances.lose, 3), window)
    win, stakes = round(chances.win, 3), setup.stakes
    can_be_too_good = window.too_good < 1 and chances.win_gammon >= _SOME_GAMMONS
    if can_be_too_good and win > max(window.too_good - _NEAR_TOO_GOOD, window.cash_point - _NEAR_TAKE_POINT):
        # With few gammons, the formula overrates playing on.
        if chances.win_gammon > chances.lose and win > window.too_good + _NEAR_TOO_GOOD:
            return Standing.TOO_GOOD
        return Standing.NEAR_TOO_GOOD
    if 0 < stakes.length - stakes.score[setup.on_roll.opponent] <= stakes.cube.value:
        return Standing.FREE
    if win > window.cash_point + _NEAR_TAKE_POINT:
        return Standing.PAST
    if win > max(window.cash_point - _NEAR_TAKE_POINT, window.doubling_point + _NEAR_TAKE_POINT):
        return Standing.TOP
    if win > window.doubling_point + _NEAR_DOUBLING_POINT:
        return Standing.HIGH
    if win >= window.doubling_point - _NEAR_DOUBLING_POINT:
        return Standing.NEAR_DOUBLE
    return Standing.BELOW if win < window.opens else Standing.LOW


def _as_shown(window: Window) -> Window:
    """In whole percentages."""
    return Window(**{name: mark and round(mark, 2) for name, mark in asdict(window).items()})


def _takers_standing(win: float, window: Window) -> Standing:
    if window.beaver_point is not None and win > window.beaver_point - _NEAR_TAKE_POINT:
        return Standing.BEAVER if win > window.beaver_point + _NEAR_TAKE_POINT else Standing.NEAR_BEAVER
    if abs(win - window.take_point) <= _NEAR_TAKE_POINT:
        return Standing.NEAR_TAKE
    return Standing.TAKE if win > window.take_point else Standing.PASS


def _verdict(said: Standing, window: Window) -> Text:
    doubling, too_good, beaver = map(Percent, (window.doubling_point, window.too_good, window.beaver_point or 0))
    return {
        # Translators: "that", here and below, is the player's chance of winning. The window is the doubling window.
        Standing.BELOW: say("That is below the window, where a double risks more than it gains."),
        # Translators: {mark}, here and below, is a chance of winning, such as 68%.
        Standing.LOW: say(
            "That is low in the window, where waiting pays more than doubling, until about {mark}.", mark=doubling
        ),
        Standing.NEAR_DOUBLE: say(
            "That is near the usual mark for doubling, {mark}, so the figures leave it open.", mark=doubling
        ),
        Standing.HIGH: say("That is high in the window, past the usual mark for doubling, {mark}.", mark=doubling),
        Standing.TOP: say("That is about the top of the window: after one more good roll, the opponent would pass."),
        Standing.PAST: say("That is past the top of the window, so the opponent should pass a double."),
        # Translators: "one or the other": either doubling or playing on may be right.
        Standing.NEAR_TOO_GOOD: say(
            "Playing on for a gammon beats doubling from roughly {mark}, so it is one or the other.", mark=too_good
        ),
        Standing.TOO_GOOD: say(
            "That is too good to double: from about {mark}, playing on for a gammon wins more.", mark=too_good
        ),
        Standing.FREE: say("Losing this game loses the match anyway, so a double risks nothing."),
        # Translators: to take is to accept a double.
        Standing.PASS: say("That is too few wins to take."),
        Standing.NEAR_TAKE: say("That is so near the take point that the figures leave it open."),
        Standing.TAKE: say("That is enough wins to take."),
        # Translators: a beaver is taking a double and doubling again at once.
        Standing.NEAR_BEAVER: say("That is enough wins to take, and near the {mark} that a beaver needs.", mark=beaver),
        Standing.BEAVER: say("That is enough wins even to beaver, which needs about {mark}.", mark=beaver),
    }[said]


def _ever_fewer_figures(setup: Setup, chances: Chances, window: Window) -> Iterator[tuple[Text, ...]]:
    """The score is the first to go, since the board shows it, and then the gammons."""
    color, own = (setup.on_roll.opponent, chances.flipped()) if setup.doubled else (setup.on_roll, chances)
    outcomes = _with_gammons(color, own) if _has_gammons(own) else _wins(color, own)
    marks = plain_marks = _take_point(window) if setup.doubled else _doubling_window(window)
    if setup.doubled and abs(window.take_point - window.gammonless_take_point) >= _NEAR_TAKE_POINT:
        # Translators: both are chances of winning. The second would hold if no game ended in a gammon.
        marks = say(
            "The take point is about {mark} with these gammons ({gammonless} without any).",
            mark=Percent(window.take_point),
            gammonless=Percent(window.gammonless_take_point),
        )
    yield outcomes, _score(setup.stakes, color), marks
    yield outcomes, marks
    yield _wins(color, own), plain_marks


def _doubling_window(window: Window) -> Text:
    low, high = Percent(window.opens), Percent(window.cash_point)
    # Translators: the range of winning chances in which a double can pay and should still be taken: 50% to 79%.
    return say("The doubling window runs from about {low} to {high} wins.", low=low, high=high)


def _take_point(window: Window) -> Text:
    # Translators: the take point is the least chance of winning with which a double should be accepted, such as 21%.
    return say("The take point is about {mark}.", mark=Percent(window.take_point))


def _wins(color: Color, chances: Chances) -> Text:
    wins = Percent(chances.win, 1)
    if color is Color.WHITE:
        # Translators: how often that side would win from this position.
        return say("White wins {wins} of games.", wins=wins)
    return say("Red wins {wins} of games.", wins=wins)


def _with_gammons(color: Color, chances: Chances) -> Text:
    wins, won, lost = (Percent(each, 1) for each in (chances.win, chances.win_gammon, chances.lose_gammon))
    if color is Color.WHITE:
        # Translators: all three are percentages of games. "One" is a gammon.
        return say(
            "White wins {wins} of games, wins a gammon in {won} and loses one in {lost}.", wins=wins, won=won, lost=lost
        )
    return say(
        "Red wins {wins} of games, wins a gammon in {won} and loses one in {lost}.", wins=wins, won=won, lost=lost
    )


def _has_gammons(chances: Chances) -> bool:
    return max(chances.win_gammon, chances.lose_gammon) >= _SOME_GAMMONS


def _score(stakes: Stakes, color: Color) -> Text:
    if not stakes.length:
        # Translators: single games, with no match score to reach.
        return say("This is money play.")
    ours, theirs = (stakes.length - stakes.score[each] for each in (color, color.opponent))
    if stakes.cube.value == 1:
        # Translators: "3-away" is needing 3 more points to win the match. Use no noun that must agree with a number.
        return say("It is {ours}-away against {theirs}-away.", ours=ours, theirs=theirs)
    return say(
        "It is {ours}-away against {theirs}-away, with the cube on {cube}.",
        ours=ours,
        theirs=theirs,
        cube=stakes.cube.value,
    )
