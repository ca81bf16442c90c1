"""Whether two plays differ in wins or in gammons."""

from bot.coach.advice import Chances
from bot.coach.jargon import Jargon, Reason

# Smaller differences are within the evaluator's noise.
_NOTICEABLE = 0.002
# Beside the largest gain, one this much smaller is not where the difference lies.
_MINOR_SHARE = 0.4

_WINS = "It wins {:.1%} of games, not {:.1%}."
_WINS_GAMMON = "It wins a gammon in {:.1%} of games, not {:.1%}."
_LOSES_GAMMON = "It loses a gammon in {:.1%} of games, not {:.1%}."
_WINS_BACKGAMMON = "It wins a backgammon in {:.1%} of games, not {:.1%}."
_LOSES_BACKGAMMON = "It loses a backgammon in {:.1%} of games, not {:.1%}."
_WORTH_FEWER_WINS = "That is worth winning {:.1%}, not {:.1%}."
_STAKES_DECIDE = "It wins {:.1%} of games, not {:.1%}, but the score and the cube make up for that."
_SAME = "Both plays win about {:.0%} of games."


def where_it_lies(made: Chances, best: Chances, *, gammons_count: bool) -> Reason:
    """Sentences about the best play, whose figures come first."""
    # A game turned from a loss to a win is worth two gammons.
    gains = {Reason(_WINS.format(best.win, made.win)): 2 * (best.win - made.win)}
    if gammons_count:
        for words, sign, after_best, after_made in (
            (_WINS_GAMMON, 1, best.win_gammon, made.win_gammon),
            (_LOSES_GAMMON, -1, best.lose_gammon, made.lose_gammon),
            (_WINS_BACKGAMMON, 1, best.win_backgammon, made.win_backgammon),
            (_LOSES_BACKGAMMON, -1, best.lose_backgammon, made.lose_backgammon),
        ):
            gains[Reason(words.format(after_best, after_made), Jargon.GAMMON)] = sign * (after_best - after_made)
    least = max(_MINOR_SHARE * max(gains.values()), _NOTICEABLE)
    weightiest = sorted((each for each in gains if gains[each] >= least), key=lambda each: -gains[each])[:2]
    main = Reason().then(*(each for each in gains if each in weightiest))
    if made.win - best.win < _NOTICEABLE:
        return main if weightiest else Reason(_SAME.format(best.win))
    if weightiest:
        return main.then(Reason(_WORTH_FEWER_WINS.format(best.win, made.win)))
    return Reason(_STAKES_DECIDE.format(best.win, made.win), Jargon.CUBE)
