"""A match that was played over the board or elsewhere, until its result is confirmed."""

from dataclasses import dataclass

from bot.model.players import Player


@dataclass(frozen=True, slots=True)
class Report:
    id: int
    guild_id: int
    reporter_id: int
    winner: Player
    loser: Player
    length: int
    loser_score: int | None
    rated: bool
    tournament_id: int | None
    """The event whose fixture it settles."""
    expires_at: float

    @property
    def opponent(self) -> Player:
        """Of the reporter, and so the one to confirm it."""
        return self.loser if self.reporter_id == self.winner.id else self.winner
