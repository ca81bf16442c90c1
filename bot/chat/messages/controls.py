"""The buttons under a board."""

from discord import ButtonStyle

from bot.chat.post import Button, Menu, Route, Row, rows_of
from bot.model.matches import MatchRecord
from engine.actions import Action, Move
from engine.draft import Draft
from engine.match import Phase
from engine.steps import Step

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


def route_of(record: MatchRecord, action: Action) -> Route:
    """The route of the button that makes a play, a roll or a cube decision."""
    if isinstance(action, Move):
        return "confirm", record.id, record.seq, *map(step_code, action.steps)
    return type(action).__name__.lower(), record.id, record.seq


def step_rows(draft: Draft, taps: tuple[int, ...], suffix: str, at: tuple[int, ...]) -> list[Row]:
    """Buttons for the next step, or to confirm. They route to `step` and `confirm`, plus `suffix`."""
    route: Route = (f"step{suffix}", *at)
    undo = [Button("Undo", (*route, *taps[:-1]))] if taps else []
    if draft.is_complete:
        codes = map(step_code, draft.steps)
        return [[Button("Confirm", (f"confirm{suffix}", *at, *codes), ButtonStyle.success), *undo]]
    steps = draft.next_steps()
    dice = sorted({step.die for step in steps}, reverse=True)
    if len(steps) > _MOST_STEP_BUTTONS:
        options = {die: {step_code(each): str(each) for each in steps if each.die == die} for die in dice}
        return [*([Menu(f"Play the {die}…", (*route, *taps, -die), options[die])] for die in dice), undo]
    styles = dict(zip(dice, (ButtonStyle.primary, ButtonStyle.secondary), strict=False))
    buttons = [Button(str(step), (*route, *taps, step_code(step)), styles[step.die]) for step in steps]
    by_die = [
        row for die in dice for row in rows_of((each for each in buttons if each.style is styles[die]), _STEPS_A_ROW)
    ]
    return [*(by_die if len(by_die) <= 4 else rows_of(buttons)), undo]


def turn_rows(record: MatchRecord, draft: Draft | None, taps: tuple[int, ...]) -> list[Row]:
    """Roll, Take and Confirm always come first in their row; Pass and Resign never do."""
    state, at = record.state, (record.id, record.seq)
    rows: list[Row] = []
    if state.offer:
        accept = Button("Accept resignation", ("accept-resignation", *at), ButtonStyle.success)
        rows.append([accept, Button("Refuse", ("refuse-resignation", *at))])
    if record.players[state.to_act].level:
        return rows
    if draft:
        rows += step_rows(draft, taps, "", at)
    elif state.phase is Phase.ROLL:
        rows.append([Button("Roll", ("roll", *at), ButtonStyle.success), Button("Double", ("double", *at))])
    elif state.phase is Phase.DOUBLED:
        rows.append([Button("Take", ("take", *at), ButtonStyle.success), Button("Pass…", ("ask-pass", *at))])
    tools: Row = [
        Button(
            "Resign…" if state.has_begun or record.tournament_id else "Call off…", ("ask-resign", record.id), emoji="🏳️"
        )
    ]
    if not record.terms.rated:
        tools = [Button("Hint", ("hint", *at), emoji="💡"), Button("IDs", ("match-ids", *at)), *tools]
    if draft and not draft.is_complete:
        tools = [*rows.pop(), *tools]
    return [*rows, tools]
