"""The members who play by themselves. They use the commands and buttons that anyone does."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

import discord
import simcord

from bot.chat.messages import routes
from bot.chat.transport.routing import Target
from bot.demo.judgement import sensible_play
from bot.demo.live import Action, Live
from bot.demo.stage import READING_SECONDS, buttons_of, text_of
from bot.model.matches import MatchRecord
from bot.store.tables import matches
from engine.match import Phase

_FOR_EVERYONE = {routes.JOIN.name, routes.CHECK_IN.name}
_FOR_THE_MENTIONED = {routes.ACCEPT_CHALLENGE.name, routes.CONFIRM_RESULT.name}
_WATCHED_TURN_SECONDS = 1
_UNWATCHED_TURN_SECONDS = 0.25
"""Quick, but a round lasts long enough to open one of its threads."""


@dataclass(frozen=True)
class _Button:
    target: Target
    message: discord.Message

    def pressed_by(self, member: simcord.MemberActor) -> Action:
        return partial(member.click, self.message, custom_id=str(self.target))


class Regulars:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._stage = live.stage
        self._members = {each.id: each for each in live.stage.regulars}
        self._pressed: set[tuple[int, Target]] = set()
        self._arranged: set[tuple[int, int, int]] = set()
        self._moved_at: dict[int, float] = {}

    async def act(self, watched: Collection[int] = ()) -> bool:
        """Do one thing that is due, and say whether there was any.

        They read the channel and the `watched` threads, and play more slowly where they are watched.
        """
        playing = await matches.live_in_server(self._stage.bot.club.db, self._stage.guild.id)
        buttons = [button for each in {self._stage.channel.id, *watched} for button in self._buttons(each)]
        action = self._answer(buttons) or self._arrange(buttons, playing) or self._take_turn(playing, watched)
        if action:
            await self._live.perform(action)
        return bool(action)

    def _answer(self, buttons: list[_Button]) -> Action | None:
        for button, member in product(buttons, self._members.values()):
            is_asked = button.target.name in _FOR_THE_MENTIONED and member.mention in text_of(button.message)
            if (is_asked or button.target.name in _FOR_EVERYONE) and (member.id, button.target) not in self._pressed:
                self._pressed.add((member.id, button.target))
                return button.pressed_by(member)
        return None

    def _arrange(self, buttons: list[_Button], playing: list[MatchRecord]) -> Action | None:
        """In a league, two who are free try their fixture. The visitor chooses when to start their own."""
        busy = {player.user_id for record in playing for player in record.players.both}
        free = [each for each in self._members.values() if each.id not in busy]
        leagues = [each for each in buttons if each.target.name == routes.FIXTURES.name]
        for button, (member, opponent) in product(leagues, combinations(free, 2)):
            (number,) = button.target.numbers
            if (key := (number, member.id, opponent.id)) not in self._arranged:
                self._arranged.add(key)
                place = self._stage.place(button.message.channel.id)
                return partial(member.slash, place, "tournament play", opponent=opponent, number=number)
        return None

    def _take_turn(self, playing: list[MatchRecord], watched: Collection[int]) -> Action | None:
        for record in sorted(playing, key=lambda each: self._moved_at.get(each.id, 0)):
            user_id = record.players[record.state.awaited].user_id
            member = self._members.get(user_id) if user_id else None
            pause = _WATCHED_TURN_SECONDS if record.where in watched else _UNWATCHED_TURN_SECONDS
            is_rested = self._stage.now >= self._moved_at.get(record.id, 0) + pause
            is_shown = record.board_id and not (record.is_owed or record.pause)
            if member and is_rested and is_shown and (action := self._turn(member, record)):
                self._moved_at[record.id] = self._stage.now
                return action
        return None

    def _turn(self, member: simcord.MemberActor, record: MatchRecord) -> Action | None:
        """They never double, and they accept whatever is offered."""
        state, place = record.state, self._stage.place(record.where)
        if state.offer or state.phase is Phase.DOUBLED:
            target = (routes.ACCEPT_RESIGNATION if state.offer else routes.TAKE)(record.id, record.seq)
            return next((each.pressed_by(member) for each in self._buttons(place.id) if each.target == target), None)
        if state.dice:
            return partial(member.slash, place, "move", play=str(sensible_play(state.position, state.dice)))
        return partial(member.slash, place, "roll")

    def _buttons(self, channel_id: int) -> Iterator[_Button]:
        """The public ones that there has been time to read."""
        for message in self._live.history(self._stage.place(channel_id)):
            if (message.edited_at or message.created_at).timestamp() + READING_SECONDS <= self._stage.now:
                enabled = (each.custom_id for each in buttons_of(message) if not each.disabled)
                yield from (_Button(Target.read(each), message) for each in enabled if each)
