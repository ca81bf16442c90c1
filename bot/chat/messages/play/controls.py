"""A board's buttons. Roll, Take and Confirm come first in their row. Below them, Undo is first and Resign last."""

import math
from dataclasses import replace
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import MOST_MENUS, MoveButtons
from bot.chat.messages.play.taps import Taps
from bot.chat.transport.post import MOST_ROWS, Button, Row, Style, phone_rows, rows_of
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
        tools = _compact([moves.undo, *tools], language)
        needed = _with_gift(tools, frame) if frame.is_reminder else tools
        others = [*rows, *_tool_rows(needed, MOST_ROWS - len(rows) - MOST_MENUS, language)]
        rows += moves.rows(language, MOST_ROWS - len(others), MOST_BUTTONS - sum(map(len, others)))
    elif state.phase is Phase.ROLL:
        # Translators: verbs: to roll the dice, or to offer the cube.
        rows.append([Button(say("Roll"), routes.ROLL(*at), Style.SUCCESS), Button(say("Double"), routes.DOUBLE(*at))])
    elif state.phase is Phase.DOUBLED:
        # Translators: to take is to accept a double, and to pass is to refuse it.
        rows.append([Button(say("Take"), routes.TAKE(*at), Style.SUCCESS), Button(say("Pass…"), routes.ASK_PASS(*at))])
    # Where the moves leave no room for the gift, `/board` and the reminder offer it.
    gifted = _with_gift(tools, frame)
    whole = [*rows, *phone_rows(gifted, language)]
    if len(whole) <= MOST_ROWS and sum(map(len, whole)) <= MOST_BUTTONS:
        return whole
    return [*rows, *_tool_rows(gifted if frame.is_reminder else tools, MOST_ROWS - len(rows), language)]


def give_time(frame: Frame) -> list[Button]:
    """For the player who waits."""
    record = frame.record
    is_allowed = record.is_timed and record.terms.allows_more_time
    # Translators: adds time to the opponent's clock.
    return [Button(say("Give time"), routes.GIVE_TIME(record.id, record.seq))] * is_allowed


def _compact(tools: list[Button], language: Language) -> list[Button]:
    """Without their emoji, if that saves a row for the moves."""
    plain = [replace(each, emoji=None) if each.emoji else each for each in tools]
    saves_a_row = plain != tools and len(phone_rows(plain, language)) < len(phone_rows(tools, language))
    return plain if saves_a_row else tools


def _with_gift(tools: list[Button], frame: Frame) -> list[Button]:
    """The last place is Resign's."""
    return [*tools[:-1], *give_time(frame), tools[-1]]


def _tool_rows(tools: list[Button], most_rows: int, language: Language) -> list[Row]:
    """Where long labels would take more rows than that, a phone has to wrap them."""
    rows = phone_rows(tools, language)
    return rows if len(rows) <= most_rows else rows_of(tools, math.ceil(len(tools) / most_rows))


def _tools(frame: Frame) -> list[Button]:
    """For the player who must act."""
    record, state = frame.record, frame.state
    at, color, tools = (record.id, record.seq), state.to_act, []
    if record.rolls_itself(color, state):
        tools.append(Button(say("Stop rolling for me"), routes.STOP_ROLLING(record.id)))
    elif state.phase is Phase.ROLL:
        # Translators: the bot then rolls this player's dice for the rest of the game.
        tools.append(Button(say("Roll for me"), routes.ROLL_FOR_ME(*at)))
    if not record.terms.rated:
        tools += [Button(say("Hint"), routes.HINT(*at), emoji="💡")] * frame.has_coach
        # Translators: the codes of the position, for pasting into other programs.
        tools.append(Button(say("IDs"), routes.MATCH_IDS(*at)))
    if color is Color.RED and color in frame.newcomers and not record.players.red.preferences.own_side_bottom:
        # Translators: turns the board so that this player's side is at the bottom.
        tools.append(Button(say("Sit at the bottom"), routes.SIT_AT_BOTTOM(record.id)))
    if state.has_played(color) or record.tournament_id:
        return [*tools, Button(say("Resign…"), routes.ASK_RESIGN(record.id))]
    # Translators: to cancel the match before one's first play, at no cost.
    return [*tools, Button(say("Call off…"), routes.ASK_RESIGN(record.id))]
