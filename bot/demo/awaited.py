"""Which member each of the demo's channels is waiting for."""

from dataclasses import dataclass

from bot.club.errors import Refusal
from bot.club.tournaments import organising
from bot.demo.stage import Stage
from bot.model.challenges import Challenge
from bot.store.tables import challenges, matches


@dataclass(frozen=True)
class Awaited:
    member_id: int
    question: str
    """Differs from one decision to the next."""
    message_id: int | None
    """The board or the challenge that holds the buttons."""
    is_turn: bool
    """In a match, as against the answer to a challenge."""


async def awaited(stage: Stage, channel_id: int) -> Awaited | None:
    club = stage.bot.club
    if record := await matches.live_in(club.db, channel_id):
        user_id = record.players[record.state.awaited].user_id
        return Awaited(user_id, f"match {record.id} {record.seq}", record.board_id, is_turn=True) if user_id else None
    offer = max(await challenges.open_in(club.db, channel_id, club.now()), key=lambda each: each.id, default=None)
    if not offer or await _is_overtaken(stage, offer):
        return None
    other = next(each for each in stage.members if each.id != offer.challenger.user_id)
    user_id = offer.opponent.user_id if offer.opponent else None
    return Awaited(user_id or other.id, f"challenge {offer.id}", offer.message_id, is_turn=False)


async def _is_overtaken(stage: Stage, offer: Challenge) -> bool:
    """The demo opens with a challenge, to which a visitor who went on to a tournament must not be led back."""
    try:
        first = await organising.load(stage.bot.club.db, stage.guild.id, 1)
    except Refusal:
        return False
    return (first.message_id or 0) > (offer.message_id or 0)
