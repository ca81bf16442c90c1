"""The cost and accuracy of a review, beside GNU Backgammon's `analyse match`, on real matches."""

import asyncio
import os
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import correlation, median

from benchmarks import judge
from benchmarks.report import Report
from benchmarks.usage import cpu_seconds, peak_megabytes
from bot.coach.analysis import TurnAnalysis
from bot.coach.coach import Coach
from bot.coach.review import review
from engine.color import Color
from engine.formats.errors import UnreadableMatch
from engine.formats.mat import read_match
from engine.formats.notes import Concern
from engine.transcript import Transcript

_LENGTHS = range(5, 10)
_GROSS_ERROR = 0.16
_NOTICED = 0.08


@dataclass(frozen=True, slots=True)
class _Comparison:
    transcript: Transcript
    ours: list[TurnAnalysis]
    cpu_seconds: float
    megabytes: float
    theirs: judge.Verdict

    def loss_differences(self) -> list[float]:
        ours, theirs = (review(self.transcript, each).players for each in (self.ours, self.theirs.analyses))
        return [abs(ours[color].equity_lost / theirs[color].equity_lost - 1) for color in Color]

    def gross_errors(self) -> list[bool]:
        """For each play or cube action that GNU Backgammon finds gross, whether we noticed it."""
        return [
            our_grade is not None and our_grade.loss >= _NOTICED
            for ours, theirs in zip(self.ours, self.theirs.analyses, strict=True)
            for our_grade, grade in (
                (ours.play, theirs.play),
                (ours.double, theirs.double),
                (ours.answer, theirs.answer),
            )
            if grade and grade.loss >= _GROSS_ERROR
        ]


def run(report: Report) -> None:
    folder = Path(os.environ.get("BACKGAMMON_TEST_DATA", "")) / "matches"
    reason = Coach().unavailable or (None if judge.find_gnubg() else judge.NO_GNUBG)
    if not reason and not (matches := chosen_matches(folder)):
        reason = "set BACKGAMMON_TEST_DATA to a folder that holds matches/"
    if reason:
        print(f"  skipped: {reason}")
        return
    found = []
    for transcript, path in matches.items():
        found.append(each := asyncio.run(_compare(path, transcript)))
        noticed = each.gross_errors()
        details = f"of GNU Backgammon's time; noticed {sum(noticed)} of {len(noticed)} gross errors"
        report.figure(path.name, each.cpu_seconds / each.theirs.cpu_seconds, details)
    _summarise(report, found)


def chosen_matches(folder: Path) -> dict[Transcript, Path]:
    """Every match of 5 to 9 points in which all the plays are legal, each once."""
    chosen: dict[Transcript, Path] = {}
    openings = set()
    for path in sorted([*folder.glob("*.mat"), *folder.glob("*.txt")]):
        try:
            file = read_match(path.read_bytes())
        except UnreadableMatch:
            continue
        transcript, is_sound = file.transcript, all(note.concern is Concern.REMARK for note in file.notes)
        opening = tuple(turn.position for turn in transcript.turns[:20])
        if transcript.length in _LENGTHS and opening not in openings and is_sound:
            chosen[transcript] = path
            openings.add(opening)
    return chosen


async def _compare(path: Path, transcript: Transcript) -> _Comparison:
    """From cold: each match has a new worker, whose start is counted. GNU Backgammon's start is not."""
    coach, start = Coach(), time.process_time()
    try:
        ours = [await coach.analyse(turn, member=0) for turn in transcript.turns]
        review(transcript, ours)
        seconds, megabytes = await cpu_seconds(coach) - start, await peak_megabytes(coach)
    finally:
        await coach.close()
    return _Comparison(transcript, ours, seconds, megabytes, judge.analyse_match(path.read_bytes(), transcript))


def _summarise(report: Report, found: list[_Comparison]) -> None:
    ours, theirs = sum(each.cpu_seconds for each in found), sum(each.theirs.cpu_seconds for each in found)
    noticed = [error for each in found for error in each.gross_errors()]
    differences = [difference for each in found for difference in each.loss_differences()]
    our_luck = [turn.luck for each in found for turn in each.ours]
    their_luck = [turn.luck for each in found for turn in each.theirs.analyses]
    report.at_least("matches", len(found), 10)
    report.figure("turns", len(our_luck))
    report.figure("our reviews", ours, "s of CPU")
    report.figure("analyse match", theirs, "s of CPU")
    report.at_most("share of GNU Backgammon's time", ours / theirs, 0.5)
    report.at_most("median difference in a player's equity lost", 100 * median(differences), 15, "%")
    report.figure(f"errors that GNU Backgammon puts at {_GROSS_ERROR} or more", len(noticed))
    report.at_least(f"of those, put at {_NOTICED} or more", 100 * sum(noticed) / len(noticed), 75, "%")
    report.figure("correlation of each roll's luck", correlation(our_luck, their_luck))
    report.at_most("the evaluator's peak memory", max(each.megabytes for each in found), 300, "MB")
