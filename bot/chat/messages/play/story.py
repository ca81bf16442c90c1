"""What has just happened in a match, in words."""

from collections.abc import Container, Sequence
from itertools import accumulate

from bot.chat.messages.words import count, name, side
from bot.model.matches import Entry, MatchRecord
from engine.actions import Double, Move, OfferResignation, Open, Pass, RefuseResignation, Take, Win
from engine.color import Color
from engine.dice import Dice, dice_text, dice_to_play
from engine.match import Ending, Match, Outcome
from engine.notation import write_steps
from engine.position import OFF
from engine.steps import Step

_MOST_CHARACTERS = 1200
"""A message holds 2,000, and the prompt or the result needs the rest."""


def tell(record: MatchRecord, entries: tuple[Entry, ...], viewer: Color, forced: Container[int] = ()) -> str:
    """Points are numbered for `viewer`, as they are in the picture. `forced` are plays to call so, by `seq`."""
    lines = []
    for entry in entries:
        state, deed = entry.state, _deed(record, entry, viewer, is_forced=entry.seq in forced)
        lines += [deed] * bool(deed)
        if state.outcome and state.outcome.winner:
            lines.append(_game_result(record, state, state.outcome, state.outcome.winner))
            lines += [score_text(state)] * (entry is not entries[-1])
    kept = sum(length <= _MOST_CHARACTERS for length in accumulate(len(line) + 1 for line in reversed(lines)))
    left_out = ["-# Some earlier turns are left out. **Replay** has them when the match is over."] * (kept < len(lines))
    return "\n".join([*left_out, *lines[-kept:]])


def score_text(state: Match) -> str:
    return f"Score: {state.score.white}–{state.score.red} in a match to {state.length}."


def resignation_text(state: Match, win: Win) -> str:
    kind = "a single game" if win is Win.SINGLE else f"a {win.name.lower()}"
    return f"{kind} ({count(state.cube.value * win, 'point')})"


def dice_note(steps: Sequence[Step], dice: Dice, *, is_last: bool = False, for_opponent: bool = False) -> str:
    """Where a finished play's notation does not show what became of the dice."""
    if len(steps) < len(dice_to_play(dice)) and not is_last:
        fitted = f"the {steps[0].die}" if dice[0] != dice[1] else f"{len(steps)} of the 4 steps"
        return f" (only {fitted} could be played)"
    landings = {step.target for step in steps if not step.hits}
    if any(step.target == OFF and step.source in landings for step in steps):
        each = ", ".join(write_steps([step], for_opponent=for_opponent) for step in steps)
        return f" ({'both dice' if dice[0] != dice[1] else 'step by step'}: {each})"
    return ""


def _deed(record: MatchRecord, entry: Entry, viewer: Color, *, is_forced: bool) -> str:
    state = entry.state
    match entry.action:
        case Open(rolls):
            return _opening(record, state, rolls)
        case Move(by, dice, ()):
            return f"{side(record, by)} rolled {dice_text(dice)} and could not move."
        case Move(by, dice, steps):
            written = f"`{write_steps(steps, for_opponent=by is not viewer)}`"
            note = dice_note(steps, dice, is_last=bool(state.outcome), for_opponent=by is not viewer)
            if is_forced:
                return f"{side(record, by)} rolled {dice_text(dice)} and had only one play: {written}{note}"
            return f"{side(record, by)} played {dice_text(dice)}: {written}{note}"
        case Double(by):
            return f"{side(record, by)} doubles to {state.cube.value * 2}."
        case Take(by):
            return f"{side(record, by)} takes, and owns the cube at {state.cube.value}."
        case Pass(by):
            return f"{side(record, by)} passes."
        case OfferResignation(by, win) if not state.outcome:
            return f"{side(record, by)} offers to resign {resignation_text(state, win)}."
        case RefuseResignation(by):
            return f"{side(record, by)} refuses the resignation, so play goes on."
        case _:
            return ""


def _opening(record: MatchRecord, state: Match, rolls: tuple[tuple[int, int], ...]) -> str:
    game = "" if state.length == 1 else f"**Game {state.game}{' (Crawford: no cube)' if state.crawford else ''}.** "
    ties = f"After tying on {', '.join(str(white) for white, _ in rolls[:-1])}: " if rolls[1:] else ""
    white, red = rolls[-1]
    return (
        f"{game}{ties}{side(record, Color.WHITE)} rolled {white} and {side(record, Color.RED)} rolled {red}, "
        f"so {name(record.players[state.on_roll])} starts."
    )


def _game_result(record: MatchRecord, state: Match, outcome: Outcome, winner: Color) -> str:
    loser = name(record.players[winner.opponent])
    if outcome.ending is Ending.MATCH_RESIGNED:
        return f"{loser} resigned the match."
    if outcome.ending is Ending.TIMED_OUT:
        return f"{loser} ran out of time."
    why = {
        Ending.PASSED: "the double was passed",
        Ending.RESIGNED: f"{loser} resigned" + (f" a {outcome.win.name.lower()}" if outcome.win > 1 else ""),
        Ending.BORNE_OFF: {
            Win.SINGLE: f"all 15 checkers borne off{_why_no_gammon(state, winner.opponent, loser)}",
            Win.GAMMON: f"a gammon (×2), as {loser} had borne off nothing",
            Win.BACKGAMMON: f"a backgammon (×3), as {loser} had borne off nothing "
            "and was still on the bar or in the winner's home board",
        }[outcome.win],
    }[outcome.ending]
    cube = f", with the cube on {state.cube.value}" if state.cube.value > 1 else ""
    return f"{side(record, winner)} wins {count(outcome.points, 'point')}: {why}{cube}."


def _why_no_gammon(state: Match, color: Color, loser: str) -> str:
    if state.length == 1:
        return "" if state.seen_by(color).mine[OFF] else " (in a 1-point match, a gammon counts for no more)"
    return f" ({loser} saved the gammon by bearing off {count(state.seen_by(color).mine[OFF], 'checker')})"
