"""A board's buttons. Roll, Take and Confirm come first in their row. Below them, Undo is first and Resign last."""

from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import Taps
from bot.chat.transport.post import MOST_ROWS, Button, Row, Style, phone_rows
from bot.club.play.boards import Frame
from engine.color import Color
from engine.draft import Draft
from engine.match import Phase
from engine.text import Language, say

MOST_BUTTONS = 22


def turn_rows(frame: Frame, draft: Draft | None, taps: Taps, language: Language) -> list[Row]:
    record, state = frame.record, frame.state
    at, player = (record.id, record.seq), record.players[state.to_act]
    rows: list[Row] = []
    if state.offer:
        accept = Button(say("Accept resignation"), routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS)
        rows.append([accept, Button(say("Refuse"), routes.REFUSE_RESIGNATION(*at))])
    if player.level:
        return rows
    tools = _tools(frame)
    if draft:
        step, confirm = partial(routes.STEP, *at), partial(routes.CONFIRM, *at)
        moves = MoveButtons(draft, taps, step, confirm, player.preferences.confirms)
        tools.insert(0, moves.undo)
        others = [*rows, *phone_rows([*tools, *give_time(frame)] if frame.is_reminder else tools, language)]
        rows += moves.rows(language, MOST_ROWS - len(others), MOST_BUTTONS - sum(map(len, others)))
    elif state.phase is Phase.ROLL:
        rows.append([Button(say("Roll"), routes.ROLL(*at), Style.SUCCESS), Button(say("Double"), routes.DOUBLE(*at))])
    elif state.phase is Phase.DOUBLED:
        rows.append([Button(say("Take"), routes.TAKE(*at), Style.SUCCESS), Button(say("Pass…"), routes.ASK_PASS(*at))])
    # The last place is Resign's. Where the moves leave no room for the gift, `/board` and the reminder offer it.
    with_gift = [*rows, *phone_rows([*tools[:-1], *give_time(frame), tools[-1]], language)]
    has_room = len(with_gift) <= MOST_ROWS and sum(map(len, with_gift)) <= MOST_BUTTONS
    return with_gift if has_room else [*rows, *phone_rows(tools, language)]


def give_time(frame: Frame) -> list[Button]:
    """For the player who waits."""
    record = frame.record
    is_allowed = record.is_timed and record.terms.allows_more_time
    return [Button(say("Give time"), routes.GIVE_TIME(record.id, record.seq))] * is_allowed


def _tools(frame: Frame) -> list[Button]:
    """For the player who must act."""
    record, state = frame.record, frame.state
    at, color, tools = (record.id, record.seq), state.to_act, []
    if record.rolls_itself(color, state):
        tools.append(Button(say("Stop rolling for me"), routes.STOP_ROLLING(record.id)))
    elif state.phase is Phase.ROLL:
        tools.append(Button(say("Roll for me"), routes.ROLL_FOR_ME(*at)))
    if not record.terms.rated:
        tools += [Button(say("Hint"), routes.HINT(*at), emoji="💡")] * frame.has_coach
        tools.append(Button(say("IDs"), routes.MATCH_IDS(*at)))
    if color is Color.RED and color in frame.newcomers and not record.players.red.preferences.own_side_bottom:
        tools.append(Button(say("Sit at the bottom"), routes.SIT_AT_BOTTOM(record.id)))
    leaving = "Resign…" if state.has_played(color) or record.tournament_id else "Call off…"
    return [*tools, Button(leaving, routes.ASK_RESIGN(record.id))]
