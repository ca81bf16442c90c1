"""A tournament, with its entrants and its pairings."""

from dataclasses import dataclass
from enum import Enum

from bot.model.players import Player
from bot.model.terms import Terms, Venue
from engine.events.field import Field, Fixture
from engine.events.format import Format

PRESENT_SECONDS = 20 * 60
"""Whoever joined or checked in this shortly before a start is taken to be there."""


class Stage(Enum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    withdrawn: bool = False
    seen_at: float = 0
    """When they joined, or last checked in."""


@dataclass(frozen=True, slots=True)
class Pairing:
    fixture: Fixture
    match_id: int | None = None
    """None for a bye or a walkover, or while a match has yet to be made."""
    is_ruled: bool = False
    """An organiser ended its match, by removing the loser."""

    @property
    def is_in_play(self) -> bool:
        return bool(self.match_id) and not self.fixture.is_decided

    @property
    def is_unstarted(self) -> bool:
        return not self.match_id and not self.fixture.is_decided


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    name: str
    format: Format
    terms: Terms
    venue: Venue
    due_at: float
    """When sign-up ends: with the start if `starts_itself`, and otherwise by cancelling."""
    starts_itself: bool
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """By seeding; before the start, in the order of joining."""
    pairings: tuple[Pairing, ...] = ()
    champion_id: int | None = None
    version: int = 0
    """Rises with each change that its message should show."""
    message_id: int | None = None
    failures: int = 0
    checks_in: bool = False
    """Whether those who have not been seen just before the start are left out."""
    ends_at: float | None = None
    """Where players arrange their own fixtures: the last moment to start one."""
    follows_id: int | None = None
    """The season before."""
    remind_at: float | None = None

    @property
    def fixtures(self) -> list[Fixture]:
        return [pairing.fixture for pairing in self.pairings]

    @property
    def withdrawn(self) -> set[int]:
        return {seeding for seeding, entrant in enumerate(self.entrants, 1) if entrant.withdrawn}

    @property
    def field(self) -> Field:
        return Field(len(self.entrants), tuple(self.fixtures), frozenset(self.withdrawn))

    @property
    def awaits_draw(self) -> bool:
        return self.stage is Stage.RUNNING and self.format.awaits_draw(self.field)

    @property
    def takes_entries(self) -> bool:
        return self.stage is Stage.SIGN_UP or (
            self.stage is Stage.RUNNING and self.format.admits_latecomers(self.field)
        )

    @property
    def is_checking_in(self) -> bool:
        return self.stage is Stage.SIGN_UP and self.checks_in and self.starts_itself

    def absentees(self, start: float) -> list[Entrant]:
        """Those who would be left out of a start at that moment."""
        return [each for each in self.entrants if self.checks_in and each.seen_at < start - PRESENT_SECONDS]

    def unstarted(self, seeding: int | None) -> list[Fixture]:
        return [each.fixture for each in self.pairings if each.is_unstarted and seeding in each.fixture.sides]

    @property
    def champion(self) -> Player | None:
        return next((each.player for each in self.entrants if each.player.id == self.champion_id), None)

    def player(self, seeding: int) -> Player:
        return self.entrants[seeding - 1].player

    def seeding_of(self, player_id: int) -> int | None:
        return next((seeding for seeding, each in enumerate(self.entrants, 1) if each.player.id == player_id), None)


@dataclass(frozen=True, slots=True)
class ChampionRole:
    """The role that a server's latest winner wears."""

    guild_id: int
    role_id: int
    chooser_id: int
    """The player who chose it, and is told if it cannot be moved."""
    is_told: bool = False
    holder_id: int | None = None
    owed_for: int | None = None
    """The tournament whose winner has yet to get it."""
