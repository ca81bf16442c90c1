"""The buttons that make a play, in a match or a puzzle. They stand in board order: any other would be advice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.chat.messages.play.taps import UNDO, Taps, replay, tap_of, write
from bot.chat.transport.post import ROW_WIDTH, Button, Menu, Row, Style, rows_of
from bot.chat.transport.routing import Target
from engine.draft import Draft
from engine.notation import write_steps
from engine.steps import Step

Steps = tuple[Step, ...]

MOST_WHOLE_PLAYS = 12
_STEPS_A_ROW, _PLAYS_A_ROW = 4, 3
"""What fits on a narrow phone."""


def in_board_order(steps: Iterable[Step]) -> list[tuple[int, int]]:
    """A key to sort plays by."""
    return sorted((-step.source, step.target) for step in steps)


@dataclass(frozen=True)
class MoveButtons:
    draft: Draft
    """After `taps`, and filled in."""
    taps: Taps
    step: Callable[..., Target]
    confirm: Callable[..., Target]
    """Each a route that lacks only its codes."""
    confirms: bool = True
    """Otherwise the tap that completes the play also makes it."""

    @property
    def undo(self) -> Button:
        """Always there, so that one press too many cannot land on its neighbour."""
        return Button("Undo", self.step(*write((*self.taps, UNDO))), disabled=not self.taps)

    def rows(self, most_rows: int = 4, most_buttons: int = 20) -> list[Row]:
        draft, room = self.draft, min(most_buttons, most_rows * ROW_WIDTH)
        if draft.is_complete:
            return [[Button("Confirm", self.confirm(*tap_of(draft.steps)), Style.SUCCESS)]]
        if len(draft.completions) <= MOST_WHOLE_PLAYS:
            plays = [
                self._button(each, Style.PRIMARY, is_whole=True) for each in sorted(draft.endings(), key=in_board_order)
            ]
            return _fitted([plays], _PLAYS_A_ROW, most_rows)
        steps = draft.next_steps()
        dice = sorted({step.die for step in steps}, reverse=True)
        if len(steps) > room:
            return [[self._menu(die, [step for step in steps if step.die == die])] for die in dice]
        groups: list[list[Steps]] = [[(step,) for step in steps if step.die == die] for die in dice]
        if len(steps) + len(pairs := self._pairs(steps)) <= room and pairs:
            groups.append(pairs)
        styles = Style.PRIMARY, Style.PLAIN
        buttons = [[self._button(each, style) for each in group] for group, style in zip(groups, styles, strict=False)]
        return _fitted(buttons, _STEPS_A_ROW, most_rows)

    def _pairs(self, steps: list[Step]) -> list[Steps]:
        """On doubles, two checkers that move together."""
        left = self.draft.dice_left
        if len(left) < 2 or left[0] != left[1]:
            return []
        pairs: list[Steps] = []
        for step in steps:
            following = self.draft.after(step.source, step.die).next_steps()
            pairs += [(step, each) for each in following if each.source == step.source]
        return pairs

    def _button(self, steps: Steps, style: Style, *, is_whole: bool = False) -> Button:
        if not (self.confirms or is_whole):
            after = replay(self.draft, (tap_of(steps),)).filled_in()
            if is_whole := after.is_complete:  # The rest is forced, and what is made for good must all be shown.
                steps = after.steps[len(self.draft.steps) :]
        codes = write((*self.taps, tap_of(steps)))
        if is_whole and not self.confirms:
            return Button(write_steps(steps), self.confirm(*codes), Style.SUCCESS, emoji="✔️")
        return Button(write_steps(steps), self.step(*codes), style)

    def _menu(self, die: int, steps: list[Step]) -> Menu:
        options = {self.step(*write(self.taps), 0, -die, *tap_of([step])): str(step) for step in steps}
        return Menu(f"Play the {die}…", options)


def _fitted(groups: Sequence[Sequence[Button]], width: int, most_rows: int) -> list[Row]:
    """Each group in rows of its own, if there is room for that. Of two buttons that do the same, one is enough."""
    first = {each.target: each for group in reversed(groups) for each in reversed(group)}
    distinct = [[each for each in group if first[each.target] is each] for group in groups]
    rows = [row for group in distinct for row in rows_of(group, width)]
    if len(rows) <= most_rows:
        return rows
    buttons = [button for group in distinct for button in group]
    return rows_of(buttons, max(width, -(-len(buttons) // most_rows)))
