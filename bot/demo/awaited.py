"""Which member each of the demo's channels is waiting for."""

from dataclasses import dataclass

from bot.demo.stage import Stage
from bot.model.challenges import Challenge
from bot.store.tables import challenges, matches, tournaments


@dataclass(frozen=True)
class Awaited:
    member_id: int
    question: str
    """Differs from one decision to the next."""
    message_id: int | None
    """The board or the challenge that holds the buttons."""


async def awaited(stage: Stage, channel_id: int) -> Awaited | None:
    club = stage.bot.club
    if record := await matches.live_in(club.db, channel_id):
        user_id = record.players[record.state.awaited].user_id
        return Awaited(user_id, f"match {record.id} {record.seq}", record.board_id) if user_id else None
    offer = max(await challenges.open_in(club.db, channel_id, club.now()), key=lambda each: each.id, default=None)
    if not offer or await _is_overtaken(stage, offer):
        return None
    other = next(each for each in stage.members if each.id != offer.challenger.user_id)
    user_id = offer.opponent.user_id if offer.opponent else None
    return Awaited(user_id or other.id, f"challenge {offer.id}", offer.message_id)


async def _is_overtaken(stage: Stage, offer: Challenge) -> bool:
    """The demo opens with a challenge, to which a visitor who went on to a tournament must not be led back."""
    db = stage.bot.club.db
    last_id = await tournaments.last_in(db, stage.guild.id)
    last = await tournaments.get(db, last_id) if last_id else None
    return bool(last and (last.message_id or 0) > (offer.message_id or 0))
