"""What has just happened in a match, in words."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import accumulate

from bot.chat.messages.words import bold, name, side, small
from bot.model.matches import Entry, MatchRecord
from engine.actions import Double, Move, OfferResignation, Open, Pass, RefuseResignation, Take, Win
from engine.color import Color
from engine.dice import Dice, dice_text, dice_to_play
from engine.match import Ending, Match, Outcome
from engine.notation import write_steps
from engine.position import OFF
from engine.steps import Step
from engine.text import (
    Computed,
    Language,
    Text,
    Words,
    laid_out,
    plural,
    say,
    sentences,
)

_MOST_CHARACTERS = 1200
"""A message holds 2,000, and the prompt or the result needs the rest."""


def tell(record: MatchRecord, entries: tuple[Entry, ...], viewer: Color, forced: Container[int] = ()) -> list[Words]:
    """Line by line. Points are numbered for `viewer`, as in the picture. `forced` are plays to call so, by `seq`."""
    told = []
    for entry in entries:
        state = entry.state
        if deed := _deed(record, entry, viewer, is_forced=entry.seq in forced):
            told.append(deed)
        if state.outcome and state.outcome.winner:
            told.append(_game_result(record, state, state.outcome, state.outcome.winner))
            if entry is not entries[-1]:
                told.append(score_text(state))
    return told


def fitted(told: Sequence[Words]) -> Words:
    """As many of the last lines as a board has room for."""
    return told[0] if len(told) == 1 else Computed(partial(_fitted, told))


def score_text(state: Match) -> Text:
    score = f"{state.score.white}–{state.score.red}"
    # Translators: the score is like 2–1, and the count is the points needed to win the match.
    return plural(
        "Score: {score} in a match to {count}.", "Score: {score} in a match to {count}.", state.length, score=score
    )


def resignation_offer(record: MatchRecord, state: Match, by: Color, win: Win) -> Text:
    who, points = side(record, by), state.cube.value * win
    match win:
        case Win.SINGLE:
            # Translators: a single game is the plain loss, which is neither a gammon nor a backgammon.
            return plural(
                "{name} offers to resign a single game ({count} point).",
                "{name} offers to resign a single game ({count} points).",
                points,
                name=who,
            )
        case Win.GAMMON:
            return plural(
                "{name} offers to resign a gammon ({count} point).",
                "{name} offers to resign a gammon ({count} points).",
                points,
                name=who,
            )
        case Win.BACKGAMMON:
            # Translators: a backgammon is the triple loss.
            return plural(
                "{name} offers to resign a backgammon ({count} point).",
                "{name} offers to resign a backgammon ({count} points).",
                points,
                name=who,
            )


def noted(line: Text, note: Text | None) -> Text:
    return laid_out("{} ({})", line, note) if note else line


def dice_note(steps: Sequence[Step], dice: Dice, *, is_last: bool = False, for_opponent: bool = False) -> Text | None:
    """Where a finished play's notation does not show what became of the dice."""
    is_double = dice[0] == dice[1]
    if len(steps) < len(dice_to_play(dice)) and not is_last:
        if is_double:
            # Translators: in brackets after a play. A roll of doubles gives four steps.
            return plural(
                "only {count} of the 4 steps could be played", "only {count} of the 4 steps could be played", len(steps)
            )
        # Translators: in brackets after a play. The die is a number from 1 to 6.
        return say("only the {die} could be played", die=steps[0].die)
    landings = {step.target for step in steps if not step.hits}
    if any(step.target == OFF and step.source in landings for step in steps):
        each = ", ".join(write_steps([step], for_opponent=for_opponent) for step in steps)
        if is_double:
            # Translators: in brackets after a play. The steps are notation, like 4/2, 2/off.
            return say("step by step: {steps}", steps=each)
        # Translators: in brackets after a play in which one checker used both dice. The steps are like 6/2, 2/off.
        return say("both dice: {steps}", steps=each)
    return None


def _fitted(told: Sequence[Words], language: Language) -> str:
    worded = list(map(language.word, told))
    kept = sum(length <= _MOST_CHARACTERS for length in accumulate(len(line) + 1 for line in reversed(worded)))
    if kept < len(worded):
        # Translators: Replay is a button, so call it what you do there.
        left_out = small(say("Some earlier turns are left out. **Replay** has them when the match is over."))
        worded = [language.word(left_out), *worded[-kept:]]
    return "\n".join(worded)


def _deed(record: MatchRecord, entry: Entry, viewer: Color, *, is_forced: bool) -> Words:
    state = entry.state
    match entry.action:
        case Open(rolls):
            return _opening(record, state, rolls)
        case Move(by, dice, ()):
            # Translators: this and those that follow stand above every board, so keep them short. Use the present
            # tense if the past would assume a gender. The dice are like 6-5.
            return say("{name} rolled {dice} and could not move.", name=side(record, by), dice=dice_text(dice))
        case Move(by, dice, steps):
            who, roll = side(record, by), dice_text(dice)
            written = f"`{write_steps(steps, for_opponent=by is not viewer)}`"
            if is_forced:
                # Translators: a play is all the moves of one turn, in notation like 24/18 13/11.
                line = say("{name} rolled {dice} and had only one play: {play}", name=who, dice=roll, play=written)
            else:
                # Translators: the most read line of all. The dice are like 6-2, and the play like 24/18 13/11.
                line = say("{name} played {dice}: {play}", name=who, dice=roll, play=written)
            return noted(line, dice_note(steps, dice, is_last=bool(state.outcome), for_opponent=by is not viewer))
        case Double(by):
            # Translators: the value is the cube's: 2, 4, 8 and so on.
            return say("{name} doubles to {value}.", name=side(record, by), value=state.cube.value * 2)
        case Take(by):
            # Translators: to take is to accept a double.
            return say("{name} takes, and owns the cube at {value}.", name=side(record, by), value=state.cube.value)
        case Pass(by):
            # Translators: to pass is to refuse a double, and so lose the game.
            return say("{name} passes.", name=side(record, by))
        case OfferResignation(by, win) if not state.outcome:
            return resignation_offer(record, state, by, win)
        case RefuseResignation(by):
            return say("{name} refuses the resignation, so play goes on.", name=side(record, by))
        case _:
            return ""


def _opening(record: MatchRecord, state: Match, rolls: tuple[tuple[int, int], ...]) -> Words:
    game = ties = None
    if state.crawford:
        game = say("Game {number} (Crawford: no cube).", number=state.game)
    elif state.length > 1:
        game = say("Game {number}.", number=state.game)
    if tied := [dice_text(each) for each in rolls[:-1]]:
        # Translators: at the opening roll, both players threw the same number. The rolls are like 3-3, 5-5.
        ties = plural("Tied roll: {rolls}.", "Tied rolls: {rolls}.", len(tied), rolls=", ".join(tied))
    # Translators: the opening roll, of one die each. White, red and starter are names.
    start = say(
        "{white} rolled {white_die} and {red} rolled {red_die}, so {starter} starts.",
        white=side(record, Color.WHITE),
        white_die=rolls[-1][0],
        red=side(record, Color.RED),
        red_die=rolls[-1][1],
        starter=name(record.players[state.on_roll]),
    )
    return sentences(game and bold(game), ties, start)


def _game_result(record: MatchRecord, state: Match, outcome: Outcome, winner: Color) -> Words:
    who, loser = side(record, winner), name(record.players[winner.opponent])
    match outcome.ending:
        case Ending.MATCH_RESIGNED:
            return say("{name} resigned the match.", name=loser)
        case Ending.TIMED_OUT:
            return say("{name} ran out of time.", name=loser)
        case Ending.PASSED:
            result: Words = plural(
                "{winner} wins {count} point: the double was passed.",
                "{winner} wins {count} points: the double was passed.",
                outcome.points,
                winner=who,
            )
        case Ending.RESIGNED:
            result = _by_resignation(who, loser, outcome)
        case _:
            result = _by_bearing_off(who, loser, outcome)
            if outcome.win is Win.SINGLE:
                result = sentences(result, _why_no_gammon(state, winner.opponent, loser))
    return sentences(result, say("The cube was on {value}.", value=state.cube.value) if state.cube.value > 1 else None)


def _by_resignation(winner: Text, loser: Text, outcome: Outcome) -> Text:
    match outcome.win:
        case Win.SINGLE:
            return plural(
                "{winner} wins {count} point: {loser} resigned.",
                "{winner} wins {count} points: {loser} resigned.",
                outcome.points,
                winner=winner,
                loser=loser,
            )
        case Win.GAMMON:
            return plural(
                "{winner} wins {count} point: {loser} resigned a gammon.",
                "{winner} wins {count} points: {loser} resigned a gammon.",
                outcome.points,
                winner=winner,
                loser=loser,
            )
        case Win.BACKGAMMON:
            return plural(
                "{winner} wins {count} point: {loser} resigned a backgammon.",
                "{winner} wins {count} points: {loser} resigned a backgammon.",
                outcome.points,
                winner=winner,
                loser=loser,
            )


def _by_bearing_off(winner: Text, loser: Text, outcome: Outcome) -> Text:
    match outcome.win:
        case Win.SINGLE:
            return plural(
                "{winner} wins {count} point: all 15 checkers borne off.",
                "{winner} wins {count} points: all 15 checkers borne off.",
                outcome.points,
                winner=winner,
            )
        case Win.GAMMON:
            return plural(
                "{winner} wins {count} point: a gammon (×2), as {loser} had borne off nothing.",
                "{winner} wins {count} points: a gammon (×2), as {loser} had borne off nothing.",
                outcome.points,
                winner=winner,
                loser=loser,
            )
        case Win.BACKGAMMON:
            return plural(
                "{winner} wins {count} point: a backgammon (×3), as {loser} had borne off nothing "
                "and was still on the bar or in the winner's home board.",
                "{winner} wins {count} points: a backgammon (×3), as {loser} had borne off nothing "
                "and was still on the bar or in the winner's home board.",
                outcome.points,
                winner=winner,
                loser=loser,
            )


def _why_no_gammon(state: Match, color: Color, loser: Text) -> Text | None:
    off = state.seen_by(color).mine[OFF]
    if state.length == 1:
        return None if off else say("In a 1-point match, a gammon counts for no more.")
    # Translators: to save the gammon is to avoid losing one.
    return plural(
        "{name} saved the gammon by bearing off {count} checker.",
        "{name} saved the gammon by bearing off {count} checkers.",
        off,
        name=loser,
    )
