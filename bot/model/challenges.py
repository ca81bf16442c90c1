"""An offer to play a match."""

from dataclasses import dataclass

from bot.model.players import Player
from bot.model.terms import Terms, Venue


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    venue: Venue
    message_id: int | None
    challenger: Player
    opponent: Player | None
    """None if anyone may accept."""
    terms: Terms
    thread: bool
    expires_at: float
