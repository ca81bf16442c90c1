"""An offer to play a match."""

from dataclasses import dataclass
from enum import Enum

from bot.model.homes import Place
from bot.model.matches import NEITHER
from bot.model.players import Player
from bot.model.terms import Terms, Venue
from engine.color import ByColor


class Fate(Enum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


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
    fate: Fate | None = None
    """None while it is open."""
    match_id: int | None = None
    series: ByColor[int] = NEITHER
    """For a rematch, the matches won so far by the challenger, who will be White, and by the opponent."""
    suggest_at: float | None = None
    """When it suggests the computer, if nobody has taken it."""
    tournament_id: int | None = None
    """The league whose fixture it would start."""

    @property
    def place(self) -> Place:
        return self.venue.home.place(self.venue.channel_id, self.challenger.languages)

    def was_posted_after(self, snowflake: int) -> bool:
        """Discord's ids rise with time."""
        return self.message_id is not None and self.message_id > snowflake

    @property
    def is_rematch(self) -> bool:
        return any(self.series.both)

    @property
    def is_brief(self) -> bool:
        """An open offer of a game that needs its maker there. It lapses soon, and can be renewed."""
        return not self.opponent and not self.terms.pace.is_slow
