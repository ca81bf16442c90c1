"""The buttons under a board."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.messages import routes
from bot.chat.transport.post import Button, Menu, Row, Style, rows_of
from bot.chat.transport.routing import Target
from bot.model.matches import MatchRecord
from engine.actions import Action, Double, Move, Pass, Roll, Take
from engine.draft import Draft
from engine.match import Phase
from engine.plays import Play
from engine.steps import Step

StepsTo = Callable[..., Target]
"""A route that lacks only the codes of the steps."""

_ANYWAY = {Roll: routes.ROLL_ANYWAY, Double: routes.DOUBLE_ANYWAY, Take: routes.TAKE_ANYWAY, Pass: routes.PASS_ANYWAY}
_MOST_STEP_BUTTONS = 20
_STEPS_A_ROW = 4
"""Five buttons wrap on a narrow phone."""


def step_code(step: Step) -> int:
    return step.source * 10 + step.die


def real_steps(codes: tuple[int, ...]) -> tuple[int, ...]:
    """Without the negative number that gives each of two menus an id of its own."""
    return tuple(code for code in codes if code > 0)


def replay_steps(draft: Draft, codes: tuple[int, ...]) -> Draft:
    """The draft that a button's codes describe, checked step by step."""
    for code in codes:
        draft = draft.after(*divmod(code, 10))
    return draft


def in_board_order(plays: Iterable[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: [(-step.source, step.target) for step in play.steps])


def insisting_on(record: MatchRecord, action: Action) -> Target:
    """Where a button leads that makes a play, a roll or a cube decision after the tutor's warning."""
    if isinstance(action, Move):
        return routes.CONFIRM_ANYWAY(record.id, record.seq, *map(step_code, action.steps))
    return _ANYWAY[type(action)](record.id, record.seq)


def step_rows(draft: Draft, taps: tuple[int, ...], step: StepsTo, confirm: StepsTo) -> list[Row]:
    """Buttons for the next step, or to confirm."""
    undo = [Button("Undo", step(*taps[:-1]))] if taps else []
    if draft.is_complete:
        codes = map(step_code, draft.steps)
        return [[Button("Confirm", confirm(*codes), Style.SUCCESS), *undo]]
    steps = draft.next_steps()
    dice = sorted({each.die for each in steps}, reverse=True)
    if len(steps) > _MOST_STEP_BUTTONS:
        options = {
            die: {step(*taps, -die, step_code(each)): str(each) for each in steps if each.die == die} for die in dice
        }
        return [*([Menu(f"Play the {die}…", options[die])] for die in dice), undo]
    styles = dict(zip(dice, (Style.PRIMARY, Style.PLAIN), strict=False))
    buttons = [Button(str(each), step(*taps, step_code(each)), styles[each.die]) for each in steps]
    by_die = [
        row for die in dice for row in rows_of((each for each in buttons if each.style is styles[die]), _STEPS_A_ROW)
    ]
    return [*(by_die if len(by_die) <= 4 else rows_of(buttons)), undo]


def turn_rows(record: MatchRecord, draft: Draft | None, taps: tuple[int, ...]) -> list[Row]:
    """Roll, Take and Confirm always come first in their row; Pass and Resign never do."""
    state, at = record.state, (record.id, record.seq)
    rows: list[Row] = []
    if state.offer:
        accept = Button("Accept resignation", routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS)
        rows.append([accept, Button("Refuse", routes.REFUSE_RESIGNATION(*at))])
    if record.players[state.to_act].level:
        return rows
    if draft:
        rows += step_rows(draft, taps, partial(routes.STEP, *at), partial(routes.CONFIRM, *at))
    elif state.phase is Phase.ROLL:
        rows.append([Button("Roll", routes.ROLL(*at), Style.SUCCESS), Button("Double", routes.DOUBLE(*at))])
    elif state.phase is Phase.DOUBLED:
        rows.append([Button("Take", routes.TAKE(*at), Style.SUCCESS), Button("Pass…", routes.ASK_PASS(*at))])
    tools: Row = [
        Button(
            "Resign…" if state.has_begun or record.tournament_id else "Call off…",
            routes.ASK_RESIGN(record.id),
            emoji="🏳️",
        )
    ]
    if not record.terms.rated:
        tools = [Button("Hint", routes.HINT(*at), emoji="💡"), Button("IDs", routes.MATCH_IDS(*at)), *tools]
    if draft and not draft.is_complete:
        tools = [*rows.pop(), *tools]
    return [*rows, tools]
