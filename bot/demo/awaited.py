"""Which member the demo's channel is waiting for."""

from dataclasses import dataclass

from bot.demo.stage import Stage
from bot.store.tables import challenges, matches


@dataclass(frozen=True)
class Awaited:
    member_id: int
    question: str
    """Differs from one decision to the next."""
    message_id: int | None
    """The board or the challenge that holds the buttons."""


async def awaited(stage: Stage) -> Awaited | None:
    club = stage.bot.club
    if record := await matches.live_in(club.db, stage.channel.id):
        user_id = record.players[record.state.awaited].user_id
        return Awaited(user_id, f"match {record.id} {record.seq}", record.board_id) if user_id else None
    if offers := await challenges.open_in(club.db, stage.channel.id, club.now()):
        offer = max(offers, key=lambda each: each.id)
        other = next(each for each in stage.members if each.id != offer.challenger.user_id)
        return Awaited(other.id, f"challenge {offer.id}", offer.message_id)
    return None
