"""Whether two plays differ in wins or in gammons."""

from bot.coach.advice import Chances

# Smaller differences are within the evaluator's noise.
_NOTICEABLE = 0.002
# Beside the largest gain, one this much smaller is not where the difference lies.
_MINOR_SHARE = 0.4


def where_it_lies(made: Chances, best: Chances, *, gammons_count: bool) -> str:
    """A sentence, in which the best play's figures come first."""
    wins = f"wins ({_against(best.win, made.win)})"
    # A game turned from a loss to a win is worth two gammons.
    gains = {wins: 2 * (best.win - made.win)}
    if gammons_count:
        for name, sign, after_best, after_made in (
            ("gammons won", 1, best.win_gammon, made.win_gammon),
            ("gammons lost", -1, best.lose_gammon, made.lose_gammon),
            ("backgammons won", 1, best.win_backgammon, made.win_backgammon),
            ("backgammons lost", -1, best.lose_backgammon, made.lose_backgammon),
        ):
            gains[f"{name} ({_against(after_best, after_made)})"] = sign * (after_best - after_made)
    least = max(_MINOR_SHARE * max(gains.values()), _NOTICEABLE)
    main = sorted((each for each in gains if gains[each] >= least), key=lambda each: -gains[each])[:2]
    if not main:
        return f"It wins {best.win:.1%} of games, against {made.win:.1%}."
    if made.win - best.win >= _NOTICEABLE:
        return f"The difference lies in {' and '.join(main)}, at some cost in {wins}."
    return f"The difference lies in {' and '.join(main)}."


def _against(best: float, made: float) -> str:
    return f"{best:.1%} against {made:.1%}"
