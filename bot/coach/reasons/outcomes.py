"""Whether two plays differ in wins or in gammons."""

from collections.abc import Iterator

from bot.coach.advice import Chances
from bot.coach.jargon import Jargon, Reason
from engine.text import Percent, Text, say

# Smaller differences are within the evaluator's noise.
_NOTICEABLE = 0.002
# Beside the largest gain, one this much smaller is not where the difference lies.
_MINOR_SHARE = 0.4


def where_it_lies(made: Chances, best: Chances, *, gammons_count: bool) -> Reason:
    """Sentences about the best play, whose figures come first."""
    # A game turned from a loss to a win is worth two gammons.
    wins = _figures(best.win, made.win)
    # Translators: "it" is the best play, here and below. {share} is its percentage, and {other} is another play's.
    gains = {Reason(say("It wins {share} of games, not {other}.", **wins)): 2 * (best.win - made.win)}
    if gammons_count:
        gains |= {Reason(words, Jargon.GAMMON): gain for words, gain in _gammons(made, best)}
    least = max(_MINOR_SHARE * max(gains.values()), _NOTICEABLE)
    weightiest = sorted((each for each in gains if gains[each] >= least), key=lambda each: -gains[each])[:2]
    main = Reason().then(*(each for each in gains if each in weightiest))
    if made.win - best.win < _NOTICEABLE:
        return main if weightiest else Reason(say("Both plays win about {share} of games.", share=Percent(best.win)))
    if weightiest:
        # Translators: what the best play gains in gammons makes up for its winning fewer games: {share}, not {other}.
        return main.then(Reason(say("That is worth winning {share}, not {other}.", **wins)))
    text = say("It wins {share} of games, not {other}, but the score and the cube make up for that.", **wins)
    return Reason(text, Jargon.CUBE)


def _gammons(made: Chances, best: Chances) -> Iterator[tuple[Text, float]]:
    """Each with what the best play gains by it."""
    yield (
        # Translators: "it" is the best play. A gammon is a double win.
        say("It wins a gammon in {share} of games, not {other}.", **_figures(best.win_gammon, made.win_gammon)),
        best.win_gammon - made.win_gammon,
    )
    yield (
        say("It loses a gammon in {share} of games, not {other}.", **_figures(best.lose_gammon, made.lose_gammon)),
        made.lose_gammon - best.lose_gammon,
    )
    won, lost = _figures(best.win_backgammon, made.win_backgammon), _figures(best.lose_backgammon, made.lose_backgammon)
    # Translators: a backgammon is a triple win, and not the game's name.
    yield (
        say("It wins a backgammon in {share} of games, not {other}.", **won),
        best.win_backgammon - made.win_backgammon,
    )
    yield (
        say("It loses a backgammon in {share} of games, not {other}.", **lost),
        made.lose_backgammon - best.lose_backgammon,
    )


def _figures(best: float, made: float) -> dict[str, Text]:
    return {"share": Percent(best, 1), "other": Percent(made, 1)}
