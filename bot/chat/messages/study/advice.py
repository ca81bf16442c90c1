"""The coach's advice on one position."""

from bot.coach.advice import Chances, CubeAdvice, RankedPlay
from bot.coach.outside import cube_action, cube_answer


def advice_text(advice: list[RankedPlay] | CubeAdvice, *, answering: bool = False) -> str:
    """`answering` addresses the player who has been doubled."""
    return _cube(advice, answering) if isinstance(advice, CubeAdvice) else _plays(advice)


def signed(equity: float, digits: int = 3) -> str:
    return f"{equity:+.{digits}f}".replace("-", "−")


def _plays(ranked: list[RankedPlay]) -> str:
    lines = ["### Best plays" if ranked else "No play is legal with that roll."]
    for number, each in enumerate(ranked, 1):
        equity = f"equity {signed(each.equity)}" if number == 1 else f"loses {each.loss:.3f}"
        lines += [f"**{number}.** `{each.play}` · {equity}", f"-# {_chances(each.chances)}"]
    return "\n".join(lines)


def _cube(advice: CubeAdvice, answering: bool) -> str:
    if answering:
        return (
            f"### {cube_answer(advice).title()}\n"
            f"Your equity: take {signed(-advice.double_take)} · pass {signed(-advice.double_pass)}\n"
            f"-# {_chances(advice.chances.flipped())}"
        )
    if not advice.may_double:
        return f"### Roll\nThe cube cannot be turned. Equity {signed(advice.no_double)}\n-# {_chances(advice.chances)}"
    return (
        f"### {cube_action(advice)}\n"
        f"No double {signed(advice.no_double)} · double, take {signed(advice.double_take)} · "
        f"double, pass {signed(advice.double_pass)}\n-# {_chances(advice.chances)}"
    )


def _chances(chances: Chances) -> str:
    return f"wins {chances.win:.1%} · wins a gammon {chances.win_gammon:.1%} · loses one {chances.lose_gammon:.1%}"
