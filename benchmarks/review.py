"""The cost and accuracy of a review, beside GNU Backgammon's `analyse match`, on real matches and on weak play.

Then how many of the mistakes in all the real matches are given a reason.
"""

import asyncio
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks import agreement, judge, reasons
from benchmarks.agreement import GROSS_ERROR, Agreement
from benchmarks.report import Report
from benchmarks.selfplay import match_file, play_match
from benchmarks.usage import cpu_seconds, peak_megabytes
from bot.coach.analysis import BLUNDER_THRESHOLD, TurnAnalysis
from bot.coach.coach import Coach
from bot.coach.outside import review_file
from bot.coach.review import Mistake, review
from bot.model.levels import Level
from engine.formats.errors import UnreadableMatch
from engine.formats.mat import MatchFile, read_match
from engine.formats.notes import Concern
from engine.transcript import Transcript

_LENGTHS = range(5, 10)
_WEAK_LENGTH = 5
_WEAK_SEEDS = {Level.BEGINNER: range(1, 5), Level.CASUAL: range(5, 9)}


@dataclass(frozen=True, slots=True)
class _Sample:
    name: str
    transcript: Transcript
    file: bytes


@dataclass(frozen=True, slots=True)
class _Comparison:
    transcript: Transcript
    ours: list[TurnAnalysis]
    cpu_seconds: float
    megabytes: float
    theirs: judge.Verdict

    @property
    def agreement(self) -> Agreement:
        return Agreement.of(self.transcript, self.ours, self.theirs.analyses)


def run(report: Report) -> None:
    folder = Path(os.environ.get("BACKGAMMON_TEST_DATA", "")) / "matches"
    reason = Coach().unavailable or (None if judge.find_gnubg() else judge.NO_GNUBG)
    if not reason and not (matches := chosen_matches(folder)):
        reason = "set BACKGAMMON_TEST_DATA to a folder that holds matches/"
    if reason:
        print(f"  skipped: {reason}")
        return
    real = _compare_all(report, [_Sample(path.name, each, path.read_bytes()) for each, path in matches.items()])
    report.at_least("real matches", len(real), 10)
    _summarise(report, "real", real, most_time=0.35)
    weak = _compare_all(report, asyncio.run(_weak_matches()))
    report.figure("weak matches", len(weak))
    _summarise(report, "weak", weak, most_time=0.45)
    report.at_most("the evaluator's peak memory", max(each.megabytes for each in real + weak), 300, "MB")
    reasons.measure(report, asyncio.run(_every_mistake(report, folder, {each.transcript: each.ours for each in real})))


def chosen_matches(folder: Path) -> dict[Transcript, Path]:
    """Every match of 5 to 9 points in which all the plays are legal, each once."""
    chosen: dict[Transcript, Path] = {}
    openings = set()
    for path, file in _readable(folder):
        transcript, is_sound = file.transcript, all(note.concern is Concern.REMARK for note in file.notes)
        opening = tuple(turn.position for turn in transcript.turns[:20])
        if transcript.length in _LENGTHS and opening not in openings and is_sound:
            chosen[transcript] = path
            openings.add(opening)
    return chosen


def _readable(folder: Path) -> Iterator[tuple[Path, MatchFile]]:
    for path in sorted([*folder.glob("*.mat"), *folder.glob("*.txt")]):
        with suppress(UnreadableMatch):
            yield path, read_match(path.read_bytes())


async def _every_mistake(report: Report, folder: Path, known: dict[Transcript, list[TurnAnalysis]]) -> list[Mistake]:
    """Of every real match. A turn that several files hold is analysed, and counted, once."""
    files, coach = [file for _, file in _readable(folder)], Coach()
    findings = {
        turn: each for transcript, ours in known.items() for turn, each in zip(transcript.turns, ours, strict=True)
    }
    try:
        for turn in (turn for file in files for turn in file.transcript.turns):
            findings[turn] = findings.get(turn) or await coach.analyse(turn, member=0)
    finally:
        await coach.close()
    report.figure("real files reviewed for their reasons", len(files), f"({len(findings):,} different turns)")
    reviews = (
        review_file(file.transcript, [findings[turn] for turn in file.transcript.turns], cube_limit=file.cube_limit)
        for file in files
    )
    return list({(each.turn, each.kind): each for found in reviews for each in found.mistakes}.values())


async def _weak_matches() -> list[_Sample]:
    """The weakest levels against themselves. Errors are what a review spends its time on, and experts make few."""
    coach, samples = Coach(), []
    try:
        for level, seeds in _WEAK_SEEDS.items():
            for seed in seeds:
                transcript, _ = await play_match(coach, level, _WEAK_LENGTH, seed)
                samples.append(_Sample(f"{level.value}, seed {seed}", transcript, match_file(transcript)))
    finally:
        await coach.close()
    return samples


def _compare_all(report: Report, samples: list[_Sample]) -> list[_Comparison]:
    found = []
    for sample in samples:
        found.append(each := asyncio.run(_compare(sample)))
        noticed = each.agreement.noticed
        details = f"of GNU Backgammon's time; noticed {sum(noticed)} of {len(noticed)} gross errors"
        report.figure(sample.name, each.cpu_seconds / each.theirs.cpu_seconds, details)
    return found


async def _compare(sample: _Sample) -> _Comparison:
    """From cold: each match has a new worker, whose start is counted. GNU Backgammon's start is not."""
    transcript, coach, start = sample.transcript, Coach(), time.process_time()
    try:
        ours = [await coach.analyse(turn, member=0) for turn in transcript.turns]
        review(transcript, ours)
        seconds, megabytes = await cpu_seconds(coach) - start, await peak_megabytes(coach)
    finally:
        await coach.close()
    return _Comparison(transcript, ours, seconds, megabytes, judge.analyse_match(sample.file, transcript))


def _summarise(report: Report, kind: str, found: list[_Comparison], *, most_time: float) -> None:
    ours, theirs = sum(each.cpu_seconds for each in found), sum(each.theirs.cpu_seconds for each in found)
    report.figure(f"{kind}, turns", sum(len(each.ours) for each in found))
    report.figure(f"{kind}, our reviews", ours, "s of CPU")
    report.figure(f"{kind}, analyse match", theirs, "s of CPU")
    report.at_most(f"{kind}, share of GNU Backgammon's time", ours / theirs, most_time)

    matches = [each.agreement for each in found]

    def measured(name: str, figure: agreement.Figure) -> tuple[str, float]:
        return f"{kind}, {name} (standard error {agreement.standard_error(figure, matches):.2g})", figure(matches)

    report.at_most(
        *measured("median difference in a player's equity lost", agreement.total_difference_percent), 15, "%"
    )
    report.figure(*measured("median difference in an error's loss", agreement.error_difference))
    gross_errors = sum(len(each.noticed) for each in matches)
    report.figure(f"{kind}, errors that GNU Backgammon puts at {GROSS_ERROR} or more", gross_errors)
    report.at_least(*measured(f"of those, put at {BLUNDER_THRESHOLD} or more", agreement.noticed_percent), 75, "%")
    report.figure(*measured("correlation of each roll's luck", agreement.luck_correlation))
