"""The members who play by themselves. They use the commands and buttons that anyone does."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations, product

import simcord
from simcord.components import walk_components

from bot.chat.messages import routes
from bot.chat.transport.routing import Target
from bot.demo.judgement import sensible_play
from bot.demo.stage import Stage
from bot.model.matches import MatchRecord
from bot.store.tables import matches
from engine.match import Phase

_FOR_EVERYONE = {"Join", "Check in"}
_FOR_THE_MENTIONED = {"Accept", "Confirm"}
_FIXTURES = "Play a fixture…"
_LABELS = {*_FOR_EVERYONE, *_FOR_THE_MENTIONED, _FIXTURES}
_WATCHED_TURN_SECONDS = 1
_UNWATCHED_TURN_SECONDS = 0.25
"""Quick, but a round lasts long enough to open one of its threads."""


@dataclass(frozen=True)
class _Button:
    label: str
    target: Target
    message: simcord.ResponseMessage
    text: str
    """The whole message's."""


class Regulars:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._members = {each.id: each for each in stage.regulars}
        self._pressed: set[tuple[int, int, Target]] = set()
        self._arranged: set[tuple[int, int, int]] = set()
        self._moved_at: dict[int, float] = {}

    async def act(self, watched: Collection[int]) -> bool:
        """Do one thing that is due, and say whether there was any. Play is slower in the `watched` channels."""
        buttons = list(_buttons(self._stage.env))
        live = await matches.live_in_server(self._stage.bot.club.db, self._stage.guild.id)
        return await self._answer(buttons) or await self._arrange(buttons, live) or await self._take_turn(live, watched)

    async def _answer(self, buttons: list[_Button]) -> bool:
        for button, member in product(buttons, self._members.values()):
            is_asked = button.label in _FOR_THE_MENTIONED and member.mention in button.text
            key = member.id, button.message.id, button.target
            if (is_asked or button.label in _FOR_EVERYONE) and key not in self._pressed:
                self._pressed.add(key)
                await member.click(button.message, custom_id=str(button.target))
                return True
        return False

    async def _arrange(self, buttons: list[_Button], live: list[MatchRecord]) -> bool:
        """In a league, two who are free try their fixture. The visitor chooses when to start their own."""
        busy = {player.user_id for record in live for player in record.players.both}
        free = [each for each in self._members.values() if each.id not in busy]
        leagues = [each for each in buttons if each.label == _FIXTURES]
        for button, (member, opponent) in product(leagues, combinations(free, 2)):
            (number,) = button.target.numbers
            if (key := (number, member.id, opponent.id)) not in self._arranged:
                self._arranged.add(key)
                place = self._stage.place(button.message.channel_id)
                await member.slash(place, "tournament play", opponent=opponent, number=number)
                return True
        return False

    async def _take_turn(self, live: list[MatchRecord], watched: Collection[int]) -> bool:
        for record in sorted(live, key=lambda each: self._moved_at.get(each.id, 0)):
            member = self._members.get(record.players[record.state.awaited].user_id or 0)
            pause = _WATCHED_TURN_SECONDS if record.where in watched else _UNWATCHED_TURN_SECONDS
            is_rested = time.perf_counter() >= self._moved_at.get(record.id, 0) + pause
            if member and is_rested and record.board_id and not (record.is_owed or record.pause):
                await self._play(member, record, record.board_id)
                self._moved_at[record.id] = time.perf_counter()
                return True
        return False

    async def _play(self, member: simcord.MemberActor, record: MatchRecord, board_id: int) -> None:
        """They never double, and they accept whatever is offered."""
        state, env = record.state, self._stage.env
        if state.dice and not state.offer:
            play = sensible_play(state.position, state.dice)
            await member.slash(self._stage.place(record.where), "move", play=str(play))
            return
        answer = routes.TAKE if state.phase is Phase.DOUBLED else routes.ROLL
        route = routes.ACCEPT_RESIGNATION if state.offer else answer
        board = simcord.ResponseMessage(env, env.backend.get_message(record.where, board_id))
        await member.click(board, custom_id=str(route(record.id, record.seq)))


def _buttons(env: simcord.Env) -> Iterator[_Button]:
    """All the public ones in the server, but for a board's Confirm, which asks for no agreement."""
    for message in (each for channel in env.backend.messages.values() for each in channel.values()):
        parts = list(walk_components(message.components)) if message.visible_to(None) else []
        text = " ".join([message.content, *(each.get("content", "") for each in parts)])
        for part in parts:
            if part.get("label") in _LABELS and not part.get("disabled"):
                target = Target.read(part["custom_id"])
                if target.name != routes.CONFIRM.name:
                    yield _Button(part["label"], target, simcord.ResponseMessage(env, message), text)
