"""Members at one channel, playing match after match from nothing but what Discord shows them."""

import asyncio
import random
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from engine.color import ByColor, Color
from harness.boards import Decision, decision_of, match_named, read_board
from harness.choices import Attempt, Choice, choose
from harness.loopback.interactions import Interaction, Option
from harness.loopback.payloads import Channel, Message, User
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS


class Table:
    """Each `act` is one command or one click. Whatever goes unanswered is sent again by the next."""

    def __init__(
        self,
        discord: Discord,
        place: int | Channel,
        rng: random.Random,
        *,
        typing: float = 1.0,
        resigning: float = 0.0,
        users: Sequence[User] = (),
        **terms: Option,
    ) -> None:
        """`place` is a channel, or a server in which to make one.

        `terms` are /challenge's options. With `level`, White plays the computer.
        """
        self.channel = place if isinstance(place, Channel) else discord.add_channel(place)
        self.users = ByColor(*(users or (discord.add_user(), discord.add_user())))
        self.typing = typing
        """The share of plays that are made by `/move`, and not by taps."""
        self.resigning = resigning
        """The chance of resigning the match in place of a decision."""
        self.attempts: list[Attempt] = []
        self.finished: dict[int, Message] = {}
        """Each finished match's closing message, by its number."""
        self.challenge: Message | None = None
        self.board: Message | None = None
        """The message that awaits a member's decision."""
        self._discord, self._rng, self._terms = discord, rng, terms
        self._is_playing = False
        self._answered = (0, 0)
        self._unanswered: Choice | None = None
        self._in_flight: Attempt | None = None
        self._accepting: Interaction | None = None
        self._may_have_begun = False
        self._latest: deque[tuple[int, str, Decision | None]] = deque(maxlen=4)
        self._pictures: set[str] = set()
        self._changed = asyncio.Event()
        self.channel.watchers.append(self._see)

    @property
    def is_ready(self) -> bool:
        return bool(self.board or self.challenge or not self._is_playing)

    @property
    def mover(self) -> User:
        board = read_board(self.board) if self.board else None
        assert board
        return self.users[board.viewer]

    async def ready(self) -> None:
        """Wait until there is something for a member to do. One who is closed out sits through many boards."""
        while not self.is_ready:
            await self.served()

    async def served(self) -> None:
        """Wait until there is something for a member to do, or a board that has not been shown before."""
        shown = len(self._pictures)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not self.is_ready and len(self._pictures) == shown:
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            assert self.is_ready, f"{self._terms} in {self.channel} is stuck after {list(self._latest)}"

    async def tidy(self) -> None:
        """Wait until old boards have lost their buttons, which a bot that is stopped leaves to its next start."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while any(decision_of(each) and each is not self.board for each in self.channel.messages):
                self._changed.clear()
                await self._changed.wait()

    async def start(self) -> None:
        """Act until a board awaits a member."""
        while not self.board:
            assert not (refusal := (await self.act()).refusal), refusal
            await self.ready()

    async def play_match(self, think_seconds: float = 0) -> Interaction:
        """Play to the end of a match, and return the last interaction."""
        played = len(self.finished)
        while len(self.finished) == played:
            await asyncio.sleep(think_seconds)
            interaction = await self.act()
            assert not interaction.refusal, interaction.refusal
            await self.ready()
        return interaction

    async def act(self) -> Interaction:
        """Do the next thing, and return its interaction once that is settled."""
        await self.ready()
        await self._discord.gateway.serving(self.channel.guild_id)
        await self.ready()
        if self.board:
            return await self._decide(self.board)
        return await (self._accept(self.challenge) if self.challenge else self._issue())

    async def make(self, choice: Choice) -> Interaction:
        """Send it from the board that awaits a member, and return its interaction once that is settled."""
        assert self.board
        interaction = await choice.send(self._discord, self.mover, self.board)
        self._in_flight = Attempt(choice, interaction)
        if choice.name:
            self.attempts.append(self._in_flight)
        interaction.on_deferral = self._settle_if_overtaken
        self._settle_if_overtaken()
        await answered(interaction)
        self._in_flight, self._unanswered = None, None if interaction.answer else choice
        if choice.name and interaction.succeeded:
            self._answered = max(self._answered, choice.decision)
            if self.board and _place_of(self.board)[0] <= choice.decision:
                self.board = None
        return interaction

    async def ask_for_board(self, color: Color = Color.WHITE) -> Interaction:
        """Only the player who must act gets the board with its buttons."""
        interaction = await answered(await self._discord.command(self.users[color], self.channel, "board"))
        self._is_playing |= interaction.succeeded
        return interaction

    def _see(self, message: Message) -> None:
        self._latest.append((message.id, message.text, decision_of(message)))
        self._pictures.update(message.files)
        if message.routed_to("accept-challenge"):
            self.challenge = message
        elif match_id := match_named(message, "rematch"):
            if match_id not in self.finished:
                self.finished[match_id], self.board, self._is_playing = message, None, False
        elif (decision := decision_of(message)) and decision > self._answered and decision[0] not in self.finished:
            # After a crash one board can be on show twice, and a member looks at the lower.
            if not self.board or (decision, message.id) >= _place_of(self.board):
                self.board, self.challenge, self._is_playing = message, None, True
        elif self.board and message.id == self.board.id:
            self.board = _twin_of(self.board)
        elif self.challenge and message.id == self.challenge.id and message.is_deleted:
            self.challenge = _twin_of(self.challenge)
        self._settle_if_overtaken()
        self._changed.set()

    async def _issue(self) -> Interaction:
        if self._may_have_begun:
            # A match against the computer may have begun, and a second challenge would begin another.
            interaction = await self.ask_for_board()
            self._may_have_begun = not interaction.answer
            return interaction
        against_computer, played = "level" in self._terms, len(self.finished)
        interaction = await self._discord.command(self.users.white, self.channel, "challenge", **self._terms)
        await answered(interaction)
        if against_computer:
            self._is_playing |= interaction.succeeded and played == len(self.finished)
            self._may_have_begun = not interaction.answer
        return interaction

    async def _accept(self, message: Message) -> Interaction:
        click = await self._discord.click(self.users.red, message, message.routed_to("accept-challenge")[0])
        self._accepting, click.on_deferral = click, self._settle_if_overtaken
        # A refusal means that an earlier, unanswered click got through.
        if (await answered(click)).answer and self.challenge is message:
            self.challenge, self._is_playing = None, True
        return click

    async def _decide(self, message: Message) -> Interaction:
        decision, board = decision_of(message), read_board(message)
        assert decision and board
        choice = self._unanswered
        if not choice or choice.decision != decision:
            choice = choose(message, decision, board, self._rng, typing=self.typing, resigning=self.resigning)
        return await self.make(choice)

    def _settle_if_overtaken(self) -> None:
        """A Confirm that had got through before gets no answer, so a member waits only until its board is gone.

        An Accept may get none either, if its match opens in a thread.
        """
        if self.board and self._accepting and self._accepting.acknowledged_at:
            self._accepting.settled.set()
        if not (sent := self._in_flight) or not (sent.interaction.clicked and sent.interaction.acknowledged_at):
            return
        if not self.board or decision_of(self.board) != sent.choice.decision:
            sent.interaction.settled.set()


def _twin_of(message: Message) -> Message | None:
    """Another that is on show and asks the same. Of a post that was doubled, the bot may take back either."""
    for other in reversed(message.channel.messages):
        if other.controls and (decision_of(other) or other.controls) == (decision_of(message) or message.controls):
            return other
    return None


def _place_of(board: Message) -> tuple[Decision, int]:
    return decision_of(board) or (0, 0), board.id


async def answered(interaction: Interaction) -> Interaction:
    """The interaction, once it is settled or the member has lost patience."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await interaction.settled.wait()
    return interaction
