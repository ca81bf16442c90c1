"""A board's buttons. Roll, Take and Confirm come first in their row, Undo first in the last, and Resign last."""

from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import Taps
from bot.chat.transport.post import Button, Row, Style
from bot.model.matches import MatchRecord
from engine.color import Color
from engine.draft import Draft
from engine.match import Phase

MOST_BUTTONS = 22
_MOST_ROWS = 5


def turn_rows(record: MatchRecord, draft: Draft | None, taps: Taps) -> list[Row]:
    state, at = record.state, (record.id, record.seq)
    player = record.players[state.to_act]
    rows: list[Row] = []
    if state.offer:
        accept = Button("Accept resignation", routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS)
        rows.append([accept, Button("Refuse", routes.REFUSE_RESIGNATION(*at))])
    if player.level:
        return rows
    tools = _tools(record)
    if draft:
        step, confirm = partial(routes.STEP, *at), partial(routes.CONFIRM, *at)
        moves = MoveButtons(draft, taps, step, confirm, player.preferences.confirms)
        tools.insert(0, moves.undo)
        rows += moves.rows(_MOST_ROWS - 1 - len(rows), MOST_BUTTONS - len(tools) - sum(map(len, rows)))
    elif state.phase is Phase.ROLL:
        rows.append([Button("Roll", routes.ROLL(*at), Style.SUCCESS), Button("Double", routes.DOUBLE(*at))])
        tools.insert(0, Button("Roll for me", routes.ROLL_FOR_ME(*at)))
    elif state.phase is Phase.DOUBLED:
        rows.append([Button("Take", routes.TAKE(*at), Style.SUCCESS), Button("Pass…", routes.ASK_PASS(*at))])
    return [*rows, tools]


def _tools(record: MatchRecord) -> list[Button]:
    state, at = record.state, (record.id, record.seq)
    tools = []
    if not record.terms.rated:
        tools += [Button("Hint", routes.HINT(*at), emoji="💡"), Button("IDs", routes.MATCH_IDS(*at))]
    if any(record.rolls_itself(color, state) for color in Color):
        tools.append(Button("Stop rolling for me", routes.STOP_ROLLING(record.id)))
    leaving = "Resign…" if state.has_played(state.to_act) or record.tournament_id else "Call off…"
    return [*tools, Button(leaving, routes.ASK_RESIGN(record.id), emoji="🏳️")]
