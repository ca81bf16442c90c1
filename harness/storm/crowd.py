"""Members who keep trying at a human pace, on nothing but what Discord shows them.

Nobody asks for a board with `/board`, so a match that stalls stays stalled until the bot mends it.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial

from bot.store.database import Reader
from bot.store.tables import matches
from harness.boards import Decision, decision_of, match_named, read_board
from harness.choices import Attempt, Choice, choose
from harness.loopback.interactions import Interaction, Option
from harness.loopback.payloads import Channel, Message, User
from harness.loopback.server import Discord
from harness.storm.plan import Plan
from harness.storm.waiting import within


@dataclass
class Habits:
    typing: float
    resigning: float


@dataclass
class _Match:
    """As its players see it."""

    home: Channel
    """Where it was arranged."""
    latest: Decision
    boards: dict[int, Message] = field(default_factory=dict)
    """Those on show that ask for the latest decision, by id."""
    is_over: bool = False


class Crowd:
    def __init__(
        self, discord: Discord, db: Reader, plan: Plan, start: Callable[[Coroutine[None, None, None]], object]
    ) -> None:
        """`db` tells members only which side is theirs. `start` runs a task."""
        self.attempts: list[Attempt] = []
        self.served_at: dict[int, float] = {}
        """For each match, when the latest tap or command that worked was sent."""
        self.is_leaving = False
        self._discord, self._db, self._plan, self._start = discord, db, plan, start
        self._rng = random.Random(plan.seed)
        self._matches: dict[int, _Match] = {}

    def watch(self, channel: Channel, habits: Habits) -> None:
        """Play every match that appears in the channel or its threads."""
        channel.watchers.append(partial(self._see, channel, habits))

    async def keep_challenging(self, channel: Channel, white: User, red: User, terms: dict[str, Option]) -> None:
        tried: set[int] = set()
        while await self.think(channel):
            if self._is_playing(channel):
                continue
            offers = [each for each in channel.messages if each.routed_to("accept-challenge") and each.id not in tried]
            if not offers:
                sent = await self.settled(self._discord.command(white, channel, "challenge", opponent=red, **terms))
                if sent.refusal:  # One of the offers on show must still be open.
                    tried.clear()
            elif (await self.click(red, offers[-1], "accept-challenge")).answer:
                tried.add(offers[-1].id)
                # Even a refusal may mean that an earlier click got through, and that a board is on its way.
                await asyncio.sleep(2 * self._plan.resend_seconds)

    async def sign_up(self, channel: Channel, entrants: list[User]) -> None:
        """For a knockout of one-point matches on live clocks."""
        await self.think(channel)
        await self._discord.command(entrants[0], channel, "tournament create", length=1, clock="live")
        for user in entrants:
            await self._insist(user, channel, "join")

    async def start_tournament(self, channel: Channel, organiser: User) -> None:
        await self._insist(organiser, channel, "start-tournament")

    async def think(self, channel: Channel) -> bool:
        """False once it is time to leave. It also waits for the bot, so that what is chosen next is sent at once."""
        await asyncio.sleep(self._rng.uniform(*self._plan.think_seconds))
        await self._discord.gateway.serving(channel.guild_id)
        return not self.is_leaving

    async def click(self, user: User, message: Message, button: str) -> Interaction:
        return await self.settled(self._discord.click(user, message, message.routed_to(button)[0]))

    async def settled(self, sending: Awaitable[Interaction]) -> Interaction:
        interaction = await sending
        await within(self._plan.resend_seconds, interaction.settled.wait())
        return interaction

    async def _insist(self, user: User, channel: Channel, button: str) -> None:
        """Until there is an answer. A refusal means that an earlier click got through."""
        while not self.is_leaving:
            shown = [each for each in channel.messages if each.routed_to(button)]
            if shown and (await self.click(user, shown[-1], button)).answer:
                return
            await self.think(channel)

    def _see(self, home: Channel, habits: Habits, message: Message) -> None:
        if match_id := match_named(message, "rematch"):
            self._matches.setdefault(match_id, _Match(home, (match_id, 0))).is_over = True
        for each in self._matches.values():
            each.boards.pop(message.id, None)
        if not (decision := decision_of(message)):
            return
        if not (match := self._matches.get(decision[0])):
            match = self._matches[decision[0]] = _Match(home, decision)
            self._start(self._play(match, habits))
        if decision > match.latest:
            match.latest, match.boards = decision, {}
        if decision == match.latest:
            match.boards[message.id] = message

    def _is_playing(self, home: Channel) -> bool:
        return any(each.home is home and not each.is_over for each in self._matches.values())

    async def _play(self, match: _Match, habits: Habits) -> None:
        match_id = match.latest[0]
        if not (record := await matches.get(self._db, match_id)):
            return
        unanswered: Choice | None = None
        done: Decision | None = None
        while await self.think(match.home) and not match.is_over:
            message = match.boards[max(match.boards)] if match.boards and match.latest != done else None
            if not message or not (board := read_board(message)):
                continue
            choice = unanswered
            # A tap that decides nothing is chosen afresh, since the board may have been redrawn meanwhile.
            if not choice or not choice.name or choice.decision != match.latest:
                choice = choose(
                    message, match.latest, board, self._rng, typing=habits.typing, resigning=habits.resigning
                )
            user = User(record.players[board.viewer].user_id or 0)
            sent = await choice.send(self._discord, user, message)
            if choice.name:
                self.attempts.append(Attempt(choice, sent))
            await within(self._plan.resend_seconds, sent.settled.wait())
            unanswered = None if sent.answer else choice
            if sent.succeeded:
                self.served_at[match_id] = sent.sent_at
                done = choice.decision if choice.name else done
