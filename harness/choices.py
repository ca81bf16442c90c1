"""What a member does with a board, and the record of having sent it."""

import asyncio
import random
import re
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.chat.timing import USUAL_TIMING
from engine import Position
from engine.position import STARTING_POSITION
from harness.boards import Board, Decision, plausible_play, steps_on
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Json, Message, User
from harness.loopback.server import Discord

RESIGNATION = "ResignMatch"

_SHARE_DOUBLED = 0.05
_PRESSED_UNREAD = re.compile(r"roll:.*|confirm(:[1-9]\d*)+")
"""Roll and Confirm. A button that both finishes a play and makes it has a zero before each tap."""
_READING_SECONDS = USUAL_TIMING.double_tap_seconds + 0.01
"""Before any other button that decides something. Sooner, the bot would take it for a double tap."""


@dataclass(frozen=True)
class Choice:
    decision: Decision
    name: str | None
    """The action's class, or None for a tap that decides nothing."""
    result: Position | None = None
    """Where a play leaves the checkers."""
    control: Json | None = None
    typed: str = ""
    values: tuple[str, ...] = ()
    """What is picked, if the control is a menu."""

    @property
    def taps(self) -> int:
        """A menu takes one to open it, and one to pick."""
        return bool(self.control) + len(self.values)

    async def send(self, discord: Discord, user: User, message: Message) -> Interaction:
        if self.control:
            if self.name and not _PRESSED_UNREAD.fullmatch(self.control["custom_id"]):
                await asyncio.sleep(_READING_SECONDS - (datetime.now(UTC) - message.shown_at).total_seconds())
            return await discord.click(user, message, self.control, self.values)
        if self.name == RESIGNATION:
            return await discord.command(user, message.channel, "resign", what="match")
        return await discord.command(user, message.channel, "move", play=self.typed)


@dataclass(frozen=True)
class Attempt:
    """A decision that a member sent, whatever became of it."""

    choice: Choice
    interaction: Interaction


def choose(
    message: Message, decision: Decision, board: Board, rng: random.Random, *, typing: float, resigning: float
) -> Choice:
    """`typing` is the share of plays made by `/move`, and `resigning` the chance of giving up the match instead."""
    has_played = board.position.mine != STARTING_POSITION.mine and not board.is_draft  # Or it would call the match off.
    if has_played and rng.random() < resigning:
        return Choice(decision, RESIGNATION)
    if confirm := message.routed_to("confirm"):
        return Choice(decision, "Move", board.position, confirm[0])
    if take := message.routed_to("take"):
        return Choice(decision, "Take", control=take[0])
    if message.routed_to("roll"):
        name = "Double" if rng.random() < _SHARE_DOUBLED else "Roll"
        return Choice(decision, name, control=message.routed_to(name.lower())[0])
    if board.dice and not board.is_draft and rng.random() < typing:
        play = plausible_play(board.position, board.dice, rng)
        return Choice(decision, "Move", play.result, typed=" ".join(map(str, play.steps)))
    control = rng.choice(steps_on(message))
    values = (rng.choice(control["options"])["value"],) if "options" in control else ()
    return Choice(decision, None, control=control, values=values)
