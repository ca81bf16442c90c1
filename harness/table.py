"""Members at one channel, playing match after match from nothing but what Discord shows them."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from engine import Position
from engine.color import ByColor, Color
from harness.boards import decision_of, plausible_play, read_board
from harness.loopback.interactions import Interaction
from harness.process import PATIENCE_SECONDS


@dataclass(frozen=True)
class Attempt:
    """A decision that a member sent, whatever became of it."""

    match_id: int
    seq: int
    """Of the board that it answers."""
    name: str
    """The action's class."""
    result: Position | None
    """Where a play leaves the checkers."""
    interaction: Interaction


class Table:
    """Each `act` is one command or one click. Whatever goes unanswered is sent again by the next."""

    def __init__(self, discord, guild_id, rng, *, typing=1.0, resigning=0.0, users=None, **terms):
        """`terms` are /challenge's options. With `level`, White plays the computer."""
        self.channel = discord.add_channel(guild_id)
        self.users = ByColor(*(users or (discord.add_user(), discord.add_user())))
        self.typing = typing
        """The share of plays that are made by `/move`, and not by taps."""
        self.resigning = resigning
        """The chance of resigning the match in place of a decision."""
        self.attempts = []
        self.finished = {}
        """Each finished match's closing message, by its number."""
        self.challenge = None
        self.board = None
        """The message that awaits a member's decision."""
        self._discord, self._rng, self._terms = discord, rng, terms
        self._is_playing = False
        self._answered = (0, 0)
        self._repeat = None
        self._latest = deque(maxlen=4)
        self._changed = asyncio.Event()
        self.channel.watchers.append(self._see)

    @property
    def is_ready(self):
        return bool(self.board or self.challenge or not self._is_playing)

    @property
    def mover(self):
        return self.users[read_board(self.board).viewer]

    async def ready(self):
        """Wait until there is something for a member to do."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not self.is_ready:
                    self._changed.clear()
                    await self._changed.wait()
        assert self.is_ready, f"{self._terms} in {self.channel} is stuck after {list(self._latest)}"

    async def start(self):
        """Act until a board awaits a member."""
        while not self.board:
            assert not (refusal := (await self.act()).refusal), refusal
            await self.ready()

    async def play_match(self, think_seconds=0):
        """Play to the end of a match, and return the last interaction."""
        played = len(self.finished)
        while len(self.finished) == played:
            await asyncio.sleep(think_seconds)
            interaction = await self.act()
            assert not interaction.refusal, interaction.refusal
            await self.ready()
        return interaction

    async def act(self):
        """Do the next thing, and return its interaction once that is settled."""
        await self.ready()
        await self._discord.gateway.serving(self.channel.guild_id)
        await self.ready()
        if self.board:
            return await self._decide(self.board)
        return await (self._accept() if self.challenge else self._issue())

    async def ask_for_board(self, color=Color.WHITE):
        """Only the player who must act gets the board with its buttons."""
        interaction = await answered(await self._discord.command(self.users[color], self.channel, "board"))
        self._is_playing |= interaction.succeeded
        return interaction

    def _see(self, message):
        self._latest.append((message.id, message.text, decision_of(message)))
        if message.routed_to("accept-challenge"):
            self.challenge = message
        elif closing := message.routed_to("rematch"):
            match_id = int(closing[0]["custom_id"].split(":")[1])
            if match_id not in self.finished:
                self.finished[match_id], self.board, self._is_playing = message, None, False
        elif (decision := decision_of(message)) and decision > self._answered and decision[0] not in self.finished:
            # After a crash one board can be on show twice, and it is the older that loses its buttons.
            if not self.board or (decision, message.id) >= (decision_of(self.board), self.board.id):
                self.board, self.challenge, self._is_playing = message, None, True
        elif self.board and message.id == self.board.id:
            self.board = None
        self._changed.set()

    async def _issue(self):
        if self._repeat == "challenge":
            # A match against the computer may have begun, and a second challenge would begin another.
            interaction = await self.ask_for_board()
            self._repeat = None if interaction.answer else self._repeat
            return interaction
        against_computer, played = "level" in self._terms, len(self.finished)
        interaction = await self._discord.command(self.users.white, self.channel, "challenge", **self._terms)
        await answered(interaction)
        if against_computer:
            self._is_playing |= interaction.succeeded and played == len(self.finished)
            self._repeat = None if interaction.answer else "challenge"
        return interaction

    async def _accept(self):
        message = self.challenge
        click = await self._discord.click(self.users.red, message, message.routed_to("accept-challenge")[0])
        # A refusal means that an earlier, unanswered click got through.
        if (await answered(click)).answer and self.challenge is message:
            self.challenge, self._is_playing = None, True
        return click

    async def _decide(self, message):
        decision, board = decision_of(message), read_board(message)
        if not (isinstance(self._repeat, tuple) and self._repeat[0] == decision):
            self._repeat = (decision, *self._choose(message, board))
        _, name, result, choice = self._repeat
        user = self.users[board.viewer]
        if name == "ResignMatch":
            interaction = await self._discord.command(user, message.channel, "resign", what="match")
        elif isinstance(choice, str):
            interaction = await self._discord.command(user, message.channel, "move", play=choice)
        else:
            values = [self._rng.choice(choice["options"])["value"]] if "options" in choice else ()
            interaction = await self._discord.click(user, message, choice, values)
        if name:
            self.attempts.append(Attempt(*decision, name, result, interaction))
        if (await answered(interaction)).answer:
            self._repeat = None
        if name and interaction.succeeded:
            self._answered = max(self._answered, decision)
            if self.board and decision_of(self.board) <= decision:
                self.board = None
        return interaction

    def _choose(self, message, board):
        """The action's name, or None for a tap that decides nothing; a play's result; and a control or a typed play."""
        if decision_of(message)[1] > 1 and self._rng.random() < self.resigning:
            return "ResignMatch", None, None
        if confirm := message.routed_to("confirm"):
            return "Move", board.position, confirm[0]
        if message.routed_to("take"):
            return "Take", None, message.routed_to("take")[0]
        if message.routed_to("roll"):
            name = "Double" if self._rng.random() < 0.05 else "Roll"
            return name, None, message.routed_to(name.lower())[0]
        if not board.is_draft and self._rng.random() < self.typing:
            play = plausible_play(board.position, board.dice, self._rng)
            return "Move", play.result, " ".join(map(str, play.steps))
        steps = [control for control in message.routed_to("step") if control.get("label") != "Undo"]
        return None, None, self._rng.choice(steps)


async def answered(interaction):
    """The interaction, once it is settled or the member has lost patience."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await interaction.settled.wait()
    return interaction
