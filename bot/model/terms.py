"""What challenges and matches have in common: what is played, and where."""

from dataclasses import dataclass, replace

from bot.model.homes import Home, Place
from engine.clock import Pace


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 1
    rated: bool = True
    pace: Pace = Pace.RELAXED
    tutor: bool = False
    allows_away: bool = True
    allows_more_time: bool = True
    """Whether the waiting player may give it."""

    def as_played_in(self, venue: "Venue") -> "Terms":
        """A clock needs reminders, so there is none where nothing can be posted unprompted."""
        pace = self.pace if venue.place.takes_unprompted_posts else Pace.NONE
        return replace(self, rated=self.rated and venue.home.has_ratings, pace=pace)

    @property
    def waits_for_the_absent(self) -> bool:
        return self.allows_away and self.pace.is_slow


@dataclass(frozen=True, slots=True)
class Venue:
    home: Home
    channel_id: int
    threads_in: int | None = None
    """The channel in which the bot can open a thread from here, if there is one."""
    parent_id: int | None = None
    """Discord's parent: the channel that holds this one, if this is a thread. It is not stored."""

    @property
    def home_id(self) -> int:
        return self.home.id

    @property
    def place(self) -> Place:
        return self.home.place(self.channel_id)
