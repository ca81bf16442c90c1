"""What has just happened in a match, in words."""

from bot.chat.messages.words import count, name, side
from bot.model.matches import Entry, MatchRecord
from engine.actions import Double, Move, OfferResignation, Open, Pass, RefuseResignation, Take, Win
from engine.color import Color
from engine.dice import dice_text
from engine.match import Ending, Match, Outcome
from engine.notation import write_steps


def tell(record: MatchRecord, entries: tuple[Entry, ...]) -> str:
    lines = [_deed(record, entry) for entry in entries]
    state = entries[-1].state
    if state.outcome and state.outcome.winner:
        lines.append(_game_result(record, state, state.outcome, state.outcome.winner))
    return "\n".join(filter(None, lines))


def resignation_text(state: Match, win: Win) -> str:
    kind = "a single game" if win is Win.SINGLE else f"a {win.name.lower()}"
    return f"{kind} ({count(state.cube.value * win, 'point')})"


def _deed(record: MatchRecord, entry: Entry) -> str:
    state = entry.state
    match entry.action:
        case Open(rolls):
            return _opening(record, state, rolls)
        case Move(by, dice, ()):
            return f"{side(record, by)} rolled {dice_text(dice)} and could not move."
        case Move(by, dice, steps):
            return f"{side(record, by)} played {dice_text(dice)}: `{write_steps(steps)}`"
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
            Win.SINGLE: "all 15 checkers borne off",
            Win.GAMMON: f"a gammon (×2), as {loser} had borne off nothing",
            Win.BACKGAMMON: f"a backgammon (×3), as {loser} had borne off nothing "
            "and was still on the bar or in the winner's home board",
        }[outcome.win],
    }[outcome.ending]
    cube = f", with the cube on {state.cube.value}" if state.cube.value > 1 else ""
    return f"{side(record, winner)} wins {count(outcome.points, 'point')}: {why}{cube}."
