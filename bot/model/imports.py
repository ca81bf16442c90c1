"""Results that came from a file."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    home_id: int
    made_at: float
    size: int
    """In results."""
    seasons: tuple[int, ...]
    """Those whose ratings it changes."""
    is_whole: bool = False
    """False while it is being written, or taken back. One that nothing is writing is owed its taking back."""


@dataclass(frozen=True, slots=True)
class KnownPlayer:
    """As much of one of a server's players as it takes to find them from a file."""

    id: int
    name: str
    username: str
    is_member: bool
    is_guest: bool
    is_excluded: bool
    linked_to: int | None

    @property
    def is_present(self) -> bool:
        """Neither forgotten, nor linked to another."""
        return self.is_member or self.is_guest


@dataclass(slots=True, eq=False)
class Party:
    """Someone whom a file names. Their ids are filled in when a guest is made for them."""

    name: str
    aliases: list[str]
    """By which later files will find them."""
    named_id: int | None = None
    player_id: int | None = None
    """Who gets the results: the one named, or whoever they are linked to."""
    is_forgotten: bool = False


@dataclass(frozen=True, slots=True)
class ImportedResult:
    winner: Party
    loser: Party
    length: int
    loser_score: int | None
    event: str
    day: date
    moment: float
    season: int
    is_rated: bool
