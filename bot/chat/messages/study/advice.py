"""The coach's advice on one position."""

from collections.abc import Callable
from functools import partial

from bot.chat.messages.words import signed, small
from bot.coach.advice import Chances, CubeAdvice, RankedPlay
from bot.coach.outside import caveats, cube_action, cube_answer, plies_of
from bot.model.study.puzzles import Answer
from engine.plays import Play
from engine.text import Number, Percent, Text, Words, joined, laid_out, lines, say, sentences

_RANKED = 5
"""The coach ranks so many plays. One that was made is added to them, however many lie between."""


def advice_text(
    advice: list[RankedPlay] | CubeAdvice,
    length: int,
    write: Callable[[Play], str],
    *,
    answering: bool,
    made: Play | None,
) -> Words:
    """`length` is the match's. `answering` takes the view of the player who has been doubled."""
    chances = partial(_chances, with_gammons=length != 1)
    text = _cube(advice, chances, answering) if isinstance(advice, CubeAdvice) else _plays(advice, write, chances, made)
    return with_caveat(text, plies_of(advice))


def best_play_text(best: Answer) -> Text:
    # Translators: {play} is the moving of checkers for one roll, in notation, such as 8/5 6/5.
    return say("The best play is `{play}`.", play=str(best))


def with_caveat(text: Words, plies: int) -> Words:
    return lines(text, *map(small, caveats(plies)))


def _plays(
    ranked: list[RankedPlay], write: Callable[[Play], str], chances: Callable[[Chances], Words], made: Play | None
) -> Words:
    # Translators: a play is the moving of checkers for one roll.
    shown: list[Words] = [_heading(say("Best plays")) if ranked else say("No play is legal with that roll.")]
    for number, each in enumerate(ranked, 1):
        play: Words = f"`{write(each.play)}`"
        # Translators: equity is what a position is worth on average. This is small print under the best play.
        equity: Words = say("equity {equity}", equity=signed(each.equity))
        if number > 1:
            # Translators: small print under a play, which is so much worse than the best.
            equity = say("loses {loss} in equity", loss=Number(each.loss, 3))
        if made and made.result == each.play.result:
            # Translators: marks, in a list of plays, the one that the player made.
            play = say("{play} (played)", play=play)
            if number > _RANKED:
                equity = joined(" · ", [equity, say("plays that are not listed may rank above it")])
        shown += [laid_out("**{}.** {} · {}", number, play, chances(each.chances)), small(equity)]
    return lines(*shown)


def _cube(advice: CubeAdvice, chances: Callable[[Chances], Words], answering: bool) -> Words:
    if answering:
        return lines(
            _heading(cube_answer(advice)),
            # Translators: {chances} is a list: "wins 30.0% · wins a gammon 5.0% · loses one 20.0%".
            say("The side that is doubled: {chances}", chances=chances(advice.chances.flipped())),
            # Translators: that of the side that is doubled. {equities} is a list: "take −0.900 · pass −1.000".
            small(say("Its equity: {equities}", equities=_equities_of_answers(advice))),
        )
    summary = say("The side that is about to roll: {chances}", chances=chances(advice.chances))
    if not advice.may_double:
        equity = say("Equity {equity}", equity=signed(advice.no_double))
        cannot = say("The cube cannot be turned.")
        return lines(_heading(cube_action(advice)), sentences(cannot, summary), small(equity))
    # Translators: {equities} is a list: "no double +0.500 · double, take +0.400 · double, pass +1.000".
    equities = say("Equity: {equities}", equities=_equities_of_doubling(advice))
    return lines(_heading(cube_action(advice)), summary, small(equities))


def _equities_of_answers(advice: CubeAdvice) -> Words:
    # Translators: this and the next two are answers to a double, each with its equity.
    beaver = say("beaver {equity}", equity=signed(-2 * advice.double_take))
    take = say("take {equity}", equity=signed(-advice.double_take))
    drop = say("pass {equity}", equity=signed(-advice.double_pass))
    return joined(" · ", [beaver if advice.should_beaver else None, take, drop])


def _equities_of_doubling(advice: CubeAdvice) -> Words:
    equities = [
        # Translators: this and the next three are a choice with the cube and the opponent's answer, with the equity.
        say("no double {equity}", equity=signed(advice.no_double)),
        say("double, take {equity}", equity=signed(advice.double_take)),
        say("double, pass {equity}", equity=signed(advice.double_pass)),
        say("double, beaver {equity}", equity=signed(2 * advice.double_take)) if advice.should_beaver else None,
    ]
    return joined(" · ", equities)


def _chances(chances: Chances, *, with_gammons: bool) -> Text:
    wins, won, lost = (Percent(each, 1) for each in (chances.win, chances.win_gammon, chances.lose_gammon))
    if with_gammons:
        # Translators: percentages of games, after a play or a side. "One" is a gammon. Keep it short.
        return say("wins {wins} · wins a gammon {won} · loses one {lost}", wins=wins, won=won, lost=lost)
    return say("wins {wins}", wins=wins)


def _heading(words: Words) -> Text:
    return laid_out("### {}", words)
