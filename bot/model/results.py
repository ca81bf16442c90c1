"""Finished matches, as each of their players saw them."""

from dataclasses import dataclass, field
from datetime import date

from bot.model.homes import Home
from bot.model.matches import Meeting
from bot.model.players import Player
from engine.text import Words


@dataclass(frozen=True, slots=True)
class Result:
    match_id: int
    player_id: int
    home_id: int
    season: int
    opponent_id: int
    won: int
    length: int
    finished_at: float
    gammons: int = 0
    """The games that the player won by a gammon or a backgammon."""
    rating_before: float | None = None
    rating_after: float | None = None
    decisions: int | None = None
    """With the two below, None until the coach has been through the match."""
    equity_lost: float | None = None
    luck: float | None = None
    early: int = 0
    """Whether the loser gave the match up early, which limits the winner's gain."""
    former_gain: float = 0
    """The winner's gain so far from forgotten members' early losses. Any opponent may be one of them, come back."""
    rank_before: int | None = None
    rank_after: int | None = None
    reported: int = 0
    topic_losses: str | None = None
    """`equity_lost` by topic, as a JSON object."""
    void: int = 0
    replaced_by: int | None = None
    """Of a void one: the match that corrects it."""
    luck_chance: float | None = None
    """`luck` in winning chances."""

    @property
    def is_rated(self) -> bool:
        return self.rating_after is not None

    @property
    def change(self) -> float:
        return (self.rating_after or 0) - (self.rating_before or 0)


def sharper_of(win: Result, loss: Result) -> int | None:
    """The player who lost less by each decision. Giving up early after a few good plays does not earn that."""
    if win.decisions is None or loss.decisions is None:
        return None
    if win.early or not loss.decisions:
        return win.player_id
    winners, losers = ((each.equity_lost or 0) / (each.decisions or 1) for each in (win, loss))
    return None if winners == losers else win.player_id if winners < losers else loss.player_id


@dataclass(frozen=True, slots=True)
class Encounter:
    """A result, with what it takes to show it."""

    result: Result
    opponent: Player
    home: Home
    channel_id: int | None
    message_id: int | None


@dataclass(frozen=True, slots=True)
class LedgerLine:
    """A match's result as the club's records give it. An unrated one has no ratings."""

    match_id: int
    finished_at: float
    season: int
    length: int
    winner: str
    loser: str
    winner_before: float | None
    winner_after: float | None
    loser_before: float | None
    loser_after: float | None
    tournament_id: int | None
    is_void: int
    is_reported: int
    winner_id: int | None
    """None for the computer."""
    loser_id: int | None
    named_ids: tuple[int, int]
    """The winner's and the loser's before any link."""
    import_id: int | None
    event: str
    points: tuple[int, int] | None
    """None if it was reported without a score."""
    played_on: date | None
    """None if it came with no date of its own."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A match that a reported result may be for."""

    length: int
    tournament_id: int | None = None
    tournament_name: Words = ""
    is_settled: bool = False
    """So the report would be a correction."""
    settled_by: Meeting | None = None
    is_fresh: bool = field(default=False, compare=False)
    """That result is so recent that it may well be what the report is about."""
    round: int | None = None
    is_reported: bool = field(default=False, compare=False)
    """Another report of it waits to be confirmed."""
    is_in_play: bool = False


@dataclass(frozen=True, slots=True)
class Report:
    """A match that was played over the board or elsewhere, until its result is confirmed."""

    id: int
    home_id: int
    reporter_id: int
    winner: Player
    loser: Player
    length: int
    loser_score: int | None
    rated: bool
    tournament_id: int | None
    """The event whose fixture it settles."""
    expires_at: float
    channel_id: int | None = None
    message_id: int | None = None
    is_replaced: bool = False
    is_correction: bool = False
    """It takes the place of a result, or of whatever else has settled its fixture."""
    replaces_id: int | None = None
    """That result's match."""
    by_organiser: bool = False
    played_on: date | None = None
    """None for the day of the report."""
    round: int | None = None
    """Its fixture's, since two players can have two."""

    @property
    def reporter(self) -> Player:
        """Only a player's report waits; an organiser's is recorded at once."""
        return self.winner if self.reporter_id == self.winner.id else self.loser

    @property
    def opponent(self) -> Player:
        """Of the reporter, and so the one to confirm it."""
        return self.loser if self.reporter_id == self.winner.id else self.winner
