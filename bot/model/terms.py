"""What challenges and matches have in common: what is played, and where."""

from dataclasses import dataclass

from engine.clock import Pace


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 1
    rated: bool = True
    pace: Pace = Pace.RELAXED
    tutor: bool = False
    allows_away: bool = True

    @property
    def waits_for_the_absent(self) -> bool:
        return self.allows_away and self.pace.is_slow


@dataclass(frozen=True, slots=True)
class Venue:
    guild_id: int
    channel_id: int
    thread_home_id: int | None = None
    """The channel in which the bot can open a thread from here, if there is one."""
    parent_id: int | None = None
    """Discord's parent: the channel that holds this one, if this is a thread. It is not stored."""
