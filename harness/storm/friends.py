"""People who play outside the bot's servers, where nothing is posted unless one of them presses something.

Only the installer has commands. Nobody uses `/board` while there is a button to press.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.coach.coach import Coach
from engine.color import ByColor
from harness.boards import Decision, decision_of, match_named, read_board, turn_controls
from harness.choices import Attempt, choose
from harness.loopback.interactions import Interaction, Option
from harness.loopback.payloads import Channel, Message, User
from harness.loopback.server import Discord
from harness.storm.crowd import Crowd
from harness.storm.plan import Plan
from harness.storm.waiting import within

_PAIRS_IN_A_GROUP = 3
_SHARE_TYPED = 0.5
_SHARE_BY_OTHER = 0.5
"""Of the presses for want of a board, those by the player who has not just moved."""
_MOST_REFUSALS = 3
"""Of one offer, before it is taken to be closed. The first may only say that Discord failed."""


@dataclass(frozen=True)
class Pair:
    channel: Channel
    installer: User
    friend: User | None
    """None for the computer."""
    length: int = 1


def circle(discord: Discord) -> Iterator[Pair]:
    """One of each kind of chat."""
    (ann, bob), (cy, di), *several = (
        (discord.add_installer(), discord.add_user()) for _ in range(2 + _PAIRS_IN_A_GROUP)
    )
    yield Pair(discord.add_private_chat(ann, bob), ann, bob, length=3)
    yield Pair(discord.add_channel_elsewhere(), cy, di)
    group = discord.add_private_chat(*(user for pair in several for user in pair))
    yield from (Pair(group, *pair) for pair in several)
    if not Coach().unavailable:
        yield Pair(discord.bot_dm(ann), ann, None)


class Friends:
    """A pair, who add what they send to the crowd's record."""

    def __init__(self, discord: Discord, crowd: Crowd, plan: Plan, pair: Pair, rng: random.Random) -> None:
        self.presses_again = 0
        """Of an earlier button, for want of a new board."""
        self._discord, self._crowd, self._plan, self._pair, self._rng = discord, crowd, plan, pair, rng
        self._boards: dict[int, tuple[Decision, Message]] = {}
        """Those on show with buttons, by id."""
        self._offers: dict[int, Message] = {}
        self._accepted: dict[int, Message] = {}
        """By match, the offer that led to it. Until the first board, nothing else has a button."""
        self._refusals = Counter[int]()
        self._begun: set[int] = set()
        self._finished: set[int] = set()
        self._answered: set[Decision] = set()
        self._may_have_begun = False
        pair.channel.watchers.append(self._see)

    async def keep_playing(self) -> None:
        while await self._crowd.think(self._pair.channel):
            if live := sorted(self._begun - self._finished):
                await self._play(self._rng.choice(live))
            elif friend := self._pair.friend:
                await self._arrange_with(friend)
            else:
                await self._challenge_computer()

    def _see(self, message: Message) -> None:
        self._boards.pop(message.id, None)
        self._offers.pop(message.id, None)
        if message.installer != self._pair.installer:
            return
        if message.routed_to("accept-challenge"):
            self._offers[message.id] = message
        elif decision := decision_of(message):
            self._boards[message.id] = decision, message
            self._note_begun(decision[0])
        elif match_id := match_named(message, "show-board"):
            self._accepted[match_id] = message
            self._note_begun(match_id)
        elif match_id := match_named(message, "rematch"):
            self._finished.add(match_id)

    def _note_begun(self, match_id: int) -> None:
        if match_id not in self._begun:
            self._begun.add(match_id)
            self._offers.clear()  # One that has led to a match may keep its buttons.
            self._may_have_begun = False

    async def _arrange_with(self, friend: User) -> None:
        if offers := [each for each in self._offers.values() if self._refusals[each.id] < _MOST_REFUSALS]:
            sent = await self._crowd.click(friend, offers[-1], "accept-challenge")
            self._refusals[offers[-1].id] += bool(sent.refusal)
        elif (await self._command("challenge", opponent=friend, length=self._pair.length)).refusal:
            self._refusals.clear()

    async def _challenge_computer(self) -> None:
        if self._may_have_begun:  # Until its first board, such a match has no button.
            self._may_have_begun = not (await self._command("board")).refusal and not self._begun - self._finished
        else:
            self._may_have_begun = True
            await self._command("challenge", level="casual", length=self._pair.length)

    async def _play(self, match_id: int) -> None:
        if shown := [each for each in self._boards.values() if each[0][0] == match_id]:
            sent = await self._answer(sorted(shown, key=lambda each: (each[0], each[1].id)))
        elif self._pair.friend and (offer := self._accepted.get(match_id)):
            self.presses_again += 1
            sent = await self._crowd.click(self._pair.friend, offer, "show-board")
        else:
            return  # The match is stranded, unless a board is on its way.
        if sent.succeeded:
            self._crowd.served_at[match_id] = sent.sent_at

    async def _answer(self, shown: list[tuple[Decision, Message]]) -> Interaction:
        """The last is the latest board that they have seen."""
        decision, message = shown[-1]
        board = read_board(message)
        assert board
        users = ByColor(self._pair.installer, self._pair.friend)
        mover, other = users[board.viewer], users[board.viewer.opponent]
        assert mover
        is_again = decision in self._answered
        self.presses_again += is_again
        if is_again and other and self._rng.random() < _SHARE_BY_OTHER:
            # No button that they have seen is theirs to press now, so this can decide nothing.
            _, earlier = self._rng.choice(shown)
            button = self._rng.choice([each for each in turn_controls(earlier) if "options" not in each])
            return await self._crowd.settled(self._discord.click(other, earlier, button))
        # The installer resigns for two, since that takes a command.
        may_type = mover == self._pair.installer and not is_again
        typing, resigning = (_SHARE_TYPED, 2 * self._plan.resigning) if may_type else (0, 0)
        choice = choose(message, decision, board, self._rng, typing=typing, resigning=resigning)
        sent = await choice.send(self._discord, mover, message)
        if choice.name:
            self._crowd.attempts.append(Attempt(choice, sent))
            self._answered.add(decision)
        await within(self._plan.resend_seconds, sent.settled.wait())
        return sent

    async def _command(self, name: str, **options: Option) -> Interaction:
        pair = self._pair
        return await self._crowd.settled(self._discord.command(pair.installer, pair.channel, name, **options))
