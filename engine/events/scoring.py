"""What a match is worth in a table."""

from collections import Counter
from dataclasses import dataclass

from engine.events.field import Field


@dataclass(frozen=True, slots=True)
class Scoring:
    win: int = 1
    played_loss: int = 0
    """A walkover's loser gets nothing."""
    lower_pr: int = 0

    def totals(self, field: Field) -> Counter[int]:
        totals = Counter[int]()
        for each in field.fixtures:
            losers = self.played_loss if each.points else 0
            for seeding, points in ((each.winner, self.win), (each.loser, losers), (each.sharper, self.lower_pr)):
                if seeding:
                    totals[seeding] += points
        return totals


BY_WINS = Scoring()
