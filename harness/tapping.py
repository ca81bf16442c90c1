"""A member who knows the play that they want, and makes it in the fewest taps.

Every tap is on a control that Discord shows. To pick one, the member foresees the boards that each would lead to, as
someone who knows the bot would. A wrong forecast can only cost taps.
"""

import math
from collections.abc import Iterator
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.play import taps
from bot.chat.messages.play.controls import MOST_BUTTONS
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.transport.post import Menu
from bot.chat.transport.routing import Target
from bot.language.spoken import ENGLISH
from engine import Position
from engine.dice import Dice
from engine.draft import Draft
from harness.boards import decision_of, read_board, steps_on
from harness.choices import Attempt, Choice
from harness.loopback.payloads import Message
from harness.table import Table

_MENU_TAPS = 2


def to_play(table: Table) -> tuple[Position, Dice]:
    """The position and roll on a board that has not been tapped yet."""
    board = read_board(table.board) if table.board else None
    assert board and board.dice and not board.is_draft, board
    return board.position, board.dice


async def tap_out(table: Table, wanted: Position, *, confirms: bool = True) -> list[Attempt]:
    """Every click, up to the one that makes the play or the first that fails."""
    assert table.board
    room = MOST_BUTTONS - len(table.board.components[-1]["components"])
    plan, sent = _Plan(Draft.begin(*to_play(table)), wanted, confirms, room), []
    while True:
        choice = plan.best_on(table.board)
        sent.append(Attempt(choice, await table.make(choice)))
        if choice.name or not sent[-1].interaction.succeeded:
            return sent


class _Plan:
    def __init__(self, start: Draft, wanted: Position, confirms: bool, room: int) -> None:
        self._wanted, self._confirms, self._room = wanted, confirms, room
        self._drafts: dict[taps.Taps, Draft] = {(): start}
        self._taps_left: dict[tuple[Position, tuple[int, ...]], float] = {}

    def best_on(self, message: Message) -> Choice:
        costs = [(choice.taps + self._after(target), choice) for choice, target in self._shown(message)]
        cost, choice = min(costs, key=lambda each: each[0])
        assert math.isfinite(cost), f"no button leads to {self._wanted}: {message.controls}"
        return choice

    def _shown(self, message: Message) -> Iterator[tuple[Choice, Target]]:
        decision = decision_of(message)
        assert decision
        for control in message.routed_to("confirm"):
            yield Choice(decision, "Move", self._wanted, control), Target.read(control["custom_id"])
        for control in steps_on(message):
            for values in [(each["value"],) for each in control.get("options", ())] or [()]:
                target = Target.read(":".join([control["custom_id"], *values]))
                yield Choice(decision, None, control=control, values=values), target

    def _after(self, target: Target) -> float:
        """The taps that are still needed once this one is made; infinite if it leads elsewhere."""
        made = taps.followed_by(*taps.read(target.numbers[2:]))
        draft = self._draft(made)
        if all(play.result != self._wanted for play in draft.completions):
            return math.inf
        if routes.CONFIRM.fits(target):
            return 0
        if (key := (draft.position, draft.dice_left)) not in self._taps_left:
            self._taps_left[key] = min(cost + self._after(each) for cost, each in self._foreseen(draft, made))
        return self._taps_left[key]

    def _foreseen(self, draft: Draft, made: taps.Taps) -> Iterator[tuple[int, Target]]:
        step, confirm = partial(routes.STEP, 0, 0), partial(routes.CONFIRM, 0, 0)
        for row in MoveButtons(draft.filled_in(), made, step, confirm, self._confirms).rows(
            ENGLISH, most_buttons=self._room
        ):
            for control in row:
                if isinstance(control, Menu):
                    yield from ((_MENU_TAPS, target) for target in control.options)
                elif isinstance(control.target, Target):
                    yield 1, control.target

    def _draft(self, made: taps.Taps) -> Draft:
        if made not in self._drafts:
            self._drafts[made] = taps.replay(self._draft(made[:-1]), made[-1:])
        return self._drafts[made]
