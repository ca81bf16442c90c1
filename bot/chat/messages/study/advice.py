"""The coach's advice on one position."""

from collections.abc import Callable
from functools import partial

from bot.chat.messages.words import signed
from bot.coach.advice import Chances, CubeAdvice, RankedPlay
from bot.coach.outside import caveats, cube_action, cube_answer, plies_of
from engine.plays import Play

_RANKED = 5
"""The coach ranks so many plays. One that was made is added to them, however many lie between."""


def advice_text(
    advice: list[RankedPlay] | CubeAdvice,
    length: int,
    write: Callable[[Play], str],
    *,
    answering: bool,
    made: Play | None,
) -> str:
    """`length` is the match's. `answering` takes the view of the player who has been doubled."""
    chances = partial(_chances, with_gammons=length != 1)
    text = _cube(advice, chances, answering) if isinstance(advice, CubeAdvice) else _plays(advice, write, chances, made)
    return with_caveat(text, plies_of(advice))


def with_caveat(text: str, plies: int) -> str:
    return "\n-# ".join([text, *caveats(plies)]).strip()


def _plays(
    ranked: list[RankedPlay], write: Callable[[Play], str], chances: Callable[[Chances], str], made: Play | None
) -> str:
    lines = ["### Best plays" if ranked else "No play is legal with that roll."]
    for number, each in enumerate(ranked, 1):
        equity = f"equity {signed(each.equity)}" if number == 1 else f"loses {each.loss:.3f} in equity"
        mark = " (played)" if made and made.result == each.play.result else ""
        if mark and number > _RANKED:
            equity += "; plays that are not listed may rank above it"
        lines += [f"**{number}.** `{write(each.play)}`{mark} · {chances(each.chances)}", f"-# {equity}"]
    return "\n".join(lines)


def _cube(advice: CubeAdvice, chances: Callable[[Chances], str], answering: bool) -> str:
    if answering:
        beaver = f"beaver {signed(-2 * advice.double_take)} · " * advice.should_beaver
        return (
            f"### {cube_answer(advice).title()}\nThe side that is doubled {chances(advice.chances.flipped())}\n"
            f"-# Its equity: {beaver}take {signed(-advice.double_take)} · pass {signed(-advice.double_pass)}"
        )
    summary = f"The side that is about to roll {chances(advice.chances)}"
    if not advice.may_double:
        return f"### Roll\nThe cube cannot be turned. {summary}\n-# Equity {signed(advice.no_double)}"
    beaver = f" · double, beaver {signed(2 * advice.double_take)}" * advice.should_beaver
    return (
        f"### {cube_action(advice)}\n{summary}\n"
        f"-# Equity: no double {signed(advice.no_double)} · double, take {signed(advice.double_take)} · "
        f"double, pass {signed(advice.double_pass)}{beaver}"
    )


def _chances(chances: Chances, *, with_gammons: bool) -> str:
    gammons = f" · wins a gammon {chances.win_gammon:.1%} · loses one {chances.lose_gammon:.1%}"
    return f"wins {chances.win:.1%}{gammons if with_gammons else ''}"
