"""Whom each of the demo's channels is waiting for."""

from dataclasses import dataclass

import simcord

from bot.demo.live import Live
from bot.demo.stage import Room
from bot.model.matches import MatchRecord
from bot.store.tables import challenges, matches
from engine.text import Words


@dataclass(frozen=True)
class Awaited:
    user_id: int | None
    """None for the computer."""
    name: Words
    question: str
    """Differs from one decision to the next."""
    message_id: int | None
    """The board or the challenge that holds the buttons."""
    is_turn: bool
    """In a match, as against the answer to a challenge."""


async def awaited(live: Live, member: simcord.MemberActor, here: Room) -> dict[int, Awaited]:
    """By channel: a match's turn, or a challenge that has just been made `here`.

    A chat can hold several matches. The member's own turn then comes first, and else the one that moved last.
    """
    stage, db = live.stage, live.stage.bot.club.db
    playing = await matches.live_in_server(db, stage.guild.id)
    for chat in stage.chats.with_bot(member), stage.friends:
        playing += await matches.all_live_in(db, chat.id)
    found = {}
    for record in sorted(playing, key=lambda each: (_awaits(each, member), each.owed_since or each.started_at)):
        if record.channel_id:
            player, question = record.players[record.state.awaited], f"match {record.id} {record.seq}"
            found[record.channel_id] = Awaited(player.user_id, player.called, question, record.board_id, is_turn=True)
    has_room = here.id not in found or here is stage.friends
    if has_room and (challenged := await _challenged(live, here)):
        found[here.id] = challenged
    return found


def _awaits(record: MatchRecord, member: simcord.MemberActor) -> bool:
    return record.players[record.state.awaited].user_id == member.id


async def _challenged(live: Live, place: Room) -> Awaited | None:
    """A challenge counts only while it is the last public message. After that, the visitor has left it behind."""
    stage, newest = live.stage, [each.id for each in live.history(place)[-1:]]
    for offer in await challenges.open_in(stage.bot.club.db, place.id, stage.now):
        if offer.message_id in newest:
            anyone = next(each for each in stage.members if each.id != offer.challenger.user_id)
            user_id, name = (
                (offer.opponent.user_id, offer.opponent.called) if offer.opponent else (anyone.id, anyone.name)
            )
            return Awaited(user_id, name, f"challenge {offer.id}", offer.message_id, is_turn=False)
    return None
