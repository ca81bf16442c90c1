"""The members who play by themselves. They use the commands and buttons that anyone does."""

import time
from collections.abc import Collection, Iterator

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
_WATCHED_TURN_SECONDS = 1
_UNWATCHED_TURN_SECONDS = 0.25
"""Quick, but a round lasts long enough to open one of its threads."""


class Regulars:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._members = {each.id: each for each in stage.regulars}
        self._pressed: set[tuple[int, int, str]] = set()
        self._moved_at: dict[int, float] = {}

    async def act(self, watched: Collection[int]) -> bool:
        """Do one thing that is due, and say whether there was any. Play is slower in the `watched` channels."""
        for member, message, custom_id in self._invitations():
            if (key := (member.id, message.id, custom_id)) not in self._pressed:
                self._pressed.add(key)
                await member.click(message, custom_id=custom_id)
                return True
        live = await matches.live_in_server(self._stage.bot.club.db, self._stage.guild.id)
        for record in sorted(live, key=lambda each: self._moved_at.get(each.id, 0)):
            player = self._members.get(record.players[record.state.awaited].user_id or 0)
            pause = _WATCHED_TURN_SECONDS if record.where in watched else _UNWATCHED_TURN_SECONDS
            is_rested = time.perf_counter() >= self._moved_at.get(record.id, 0) + pause
            if player and is_rested and record.board_id and not (record.is_owed or record.pause):
                await self._play(player, record, record.board_id)
                self._moved_at[record.id] = time.perf_counter()
                return True
        return False

    def _invitations(self) -> Iterator[tuple[simcord.MemberActor, simcord.ResponseMessage, str]]:
        """Each button in the server that asks a regular to take part, or to agree."""
        env = self._stage.env
        for message in [each for channel in env.backend.messages.values() for each in channel.values()]:
            parts = list(walk_components(message.components))
            text = " ".join([message.content, *(each.get("content", "") for each in parts)])
            for part in parts:
                label = part.get("label")
                if label not in _FOR_EVERYONE | _FOR_THE_MENTIONED or part.get("disabled") or _makes_a_play(part):
                    continue
                for member in self._members.values():
                    if message.visible_to(member.id) and (label in _FOR_EVERYONE or member.mention in text):
                        yield member, simcord.ResponseMessage(env, message), part["custom_id"]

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


def _makes_a_play(button: dict[str, str]) -> bool:
    return routes.CONFIRM.name == Target.read(button["custom_id"]).name
