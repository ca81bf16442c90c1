"""How closely reviews agree with GNU Backgammon's, and how much of that is the luck of the sample."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import correlation, fmean, median, stdev

from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD, Grade, PlayGrade, TurnAnalysis
from bot.coach.review import review
from engine.color import Color
from engine.transcript import Transcript

GROSS_ERROR = 0.16
_RESAMPLES = 500


@dataclass(frozen=True, slots=True)
class Agreement:
    """Over one match."""

    total_differences: list[float]
    """For each player, in the equity lost, as a share of GNU Backgammon's figure."""
    error_differences: list[float]
    """In the loss of each choice that either engine calls an error."""
    noticed: list[bool]
    """For each choice that GNU Backgammon finds a gross error, whether we call it a blunder."""
    luck: list[tuple[float, float]]

    @classmethod
    def of(cls, transcript: Transcript, ours: list[TurnAnalysis], theirs: list[TurnAnalysis]) -> Agreement:
        our_players, their_players = (review(transcript, each).players for each in (ours, theirs))
        losses = [
            (our_grade.loss if our_grade else 0.0, grade.loss)
            for our_grade, grade in zip(_grades(ours), _grades(theirs), strict=True)
            if grade
        ]
        return cls(
            [abs(our_players[color].equity_lost / their_players[color].equity_lost - 1) for color in Color],
            [abs(our - their) for our, their in losses if max(our, their) >= ERROR_THRESHOLD],
            [our >= BLUNDER_THRESHOLD for our, their in losses if their >= GROSS_ERROR],
            [(our.luck, their.luck) for our, their in zip(ours, theirs, strict=True)],
        )


Figure = Callable[[Sequence[Agreement]], float]


def total_difference_percent(matches: Sequence[Agreement]) -> float:
    return 100 * median(each for match in matches for each in match.total_differences)


def error_difference(matches: Sequence[Agreement]) -> float:
    return median(each for match in matches for each in match.error_differences)


def noticed_percent(matches: Sequence[Agreement]) -> float:
    return 100 * fmean([each for match in matches for each in match.noticed] or [True])


def luck_correlation(matches: Sequence[Agreement]) -> float:
    ours, theirs = zip(*(each for match in matches for each in match.luck), strict=True)
    return correlation(ours, theirs)


def standard_error(figure: Figure, matches: Sequence[Agreement]) -> float:
    """By resampling whole matches, since one odd game can hold many disagreements."""
    chance = Random(0)
    return stdev(figure(chance.choices(matches, k=len(matches))) for _ in range(_RESAMPLES))


def _grades(analyses: list[TurnAnalysis]) -> Iterator[Grade | PlayGrade | None]:
    for each in analyses:
        yield from (each.play, each.double, each.answer)
