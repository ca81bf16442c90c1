"""A tournament, with its entrants and its pairings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.terms import Terms, Venue
from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.text import Words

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
    division: int | None = None
    """The one that an organiser has chosen for them before the start, from 1."""


@dataclass(frozen=True, slots=True)
class Pairing:
    fixture: Fixture
    match_id: int | None = None
    """None for a bye or a walkover, or while a match has yet to be made."""
    is_ruled: bool = False
    """An organiser ended its match, by removing the loser."""
    former_id: int | None = None
    """The match that stood for it before its latest correction."""
    is_reported: bool = False
    """A report of its result waits to be confirmed."""

    @property
    def is_in_play(self) -> bool:
        return bool(self.match_id) and not self.fixture.is_decided

    @property
    def is_unstarted(self) -> bool:
        return not self.match_id and not self.fixture.is_decided

    @property
    def result_id(self) -> int | None:
        """Its match, if that was played to a result."""
        return self.match_id if self.fixture.points else None

    def won_by(self, winner: int | None, points: tuple[int, int] | None = None) -> Self:
        return replace(self, fixture=self.fixture.won_by(winner, points))


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    given_name: str
    """Empty if it was given none."""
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
    ended_at: float | None = None
    """When it first finished. No correction changes that, so none makes an old title the latest."""
    break_until: float = 0
    """An organiser has paused its clocks until then."""
    is_over_the_board: bool = False
    """Its matches are played in a room and reported. The clock in its terms then means nothing."""
    called_round: int = 0
    """Over the board: the latest round that has been sent to its tables."""

    @property
    def called(self) -> Words:
        return self.given_name or self.format.usual_title

    @property
    def name(self) -> str:
        """For files and logs. Members see `called`."""
        return str(self.called)

    @property
    def fixtures(self) -> list[Fixture]:
        return [pairing.fixture for pairing in self.pairings]

    @property
    def live_match_ids(self) -> list[int]:
        return [each.match_id for each in self.pairings if each.match_id and each.is_in_play]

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
    def is_draw_due(self) -> bool:
        """Over the board it waits for the organiser's call, so that players can come and go between rounds."""
        return self.awaits_draw and (not self.is_over_the_board or self.called_round > self.field.last_round)

    @property
    def starts_matches(self) -> bool:
        """Whether a fixture's match begins by itself."""
        return not (self.is_over_the_board or self.format.players_arrange)

    @property
    def tables(self) -> dict[int, Pairing]:
        """Of the round that was called last, by their numbers."""
        called = (each for each in self.pairings if each.fixture.round == self.called_round and all(each.fixture.sides))
        return dict(enumerate(sorted(called, key=lambda each: each.fixture.slot), 1))

    @property
    def open_tables(self) -> list[Pairing]:
        """In any round that has been called."""
        return [each for each in self.pairings if each.is_unstarted and each.fixture.round <= self.called_round]

    @property
    def next_round(self) -> int | None:
        """The one that an organiser can call now. Where players may catch up later, an open table is no obstacle."""
        if not self.is_over_the_board or self.stage is not Stage.RUNNING or self.is_draw_due:
            return None
        if self.open_tables and not self.format.players_arrange:
            return None
        later = (each.round for each in self.fixtures if not each.is_decided and each.round > self.called_round)
        return min(later, default=self.field.last_round + 1 if self.awaits_draw else None)

    @property
    def unanalysed(self) -> list[int]:
        """The matches that its table waits for."""
        return [each.match_id for each in self.pairings if each.match_id and each.fixture.awaits_analysis]

    @property
    def takes_entries(self) -> bool:
        return self.stage is Stage.SIGN_UP or (
            self.stage is Stage.RUNNING and self.format.admits_latecomers(self.field)
        )

    @property
    def is_slow(self) -> bool:
        """Whether its players come and go, as opposed to being there for all of it."""
        return (self.terms.pace.is_slow and not self.is_over_the_board) or self.format.players_arrange

    @property
    def needs_check_in(self) -> bool:
        """Whether a clock would run out on someone who has signed up and gone."""
        return not (self.is_slow or self.is_over_the_board)

    @property
    def is_checking_in(self) -> bool:
        return self.stage is Stage.SIGN_UP and self.checks_in and self.starts_itself

    def absentees(self, start: float) -> list[Entrant]:
        """Those who would be left out of a start at that moment."""
        return [each for each in self.entrants if self.checks_in and each.seen_at < start - PRESENT_SECONDS]

    def opponents_left(self, seeding: int) -> dict[int, Player]:
        """By their seedings: those against whom a fixture has yet to be started or reported."""
        waiting = (each.fixture for each in self.pairings if each.is_unstarted and not each.is_reported)
        others = (each.opponent(seeding) for each in waiting if seeding in each.sides)
        return {each: self.player(each) for each in sorted(filter(None, others))}

    def is_closed(self, now: float) -> bool:
        """Whether it is too late to start a fixture."""
        return self.ends_at is not None and self.ends_at <= now

    def notice(self, news: News, players: Iterable[Player] = ()) -> Notice:
        return Notice(self.venue.home_id, news, self.id, tuple(each.id for each in players))

    def length_of(self, fixture: Fixture) -> int:
        return self.format.length(self.field, fixture, self.terms.length)

    @property
    def champion(self) -> Player | None:
        return next((each.player for each in self.entrants if each.player.id == self.champion_id), None)

    def player(self, seeding: int) -> Player:
        return self.entrants[seeding - 1].player

    def seeding_of(self, player_id: int) -> int | None:
        return next((seeding for seeding, each in enumerate(self.entrants, 1) if each.player.id == player_id), None)


@dataclass(frozen=True, slots=True)
class Heading:
    """As much of a tournament as it takes to choose it from a list."""

    id: int
    called: Words
    stage: Stage
    channel_id: int
    ended_at: float | None

    @property
    def is_under_way(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)


@dataclass(frozen=True, slots=True)
class ChampionRole:
    """The role that a server's latest winner wears."""

    home_id: int
    role_id: int
    chooser_id: int
    """The player who chose it, and is told if it cannot be moved."""
    is_told: bool = False
    holder_id: int | None = None
    owed_for: int | None = None
    """The tournament whose end, or correction, may have changed who should wear it."""


@dataclass(frozen=True, slots=True)
class Call:
    """A reminder's message, while it has its button."""

    message_id: int
    home_id: int
    channel_id: int
    tournament_id: int
    stage: Stage
    """The one in which it was made."""
