"""How well each level plays, judged by GNU Backgammon at 2-ply, and how fast the best one answers."""

import asyncio
from itertools import count
from math import sqrt
from statistics import median, stdev

from benchmarks import judge
from benchmarks.report import Report
from benchmarks.selfplay import Reply, match_file, play_match
from benchmarks.usage import peak_megabytes
from bot.coach.analysis import BLUNDER_THRESHOLD, Grade, PlayGrade
from bot.coach.coach import Coach
from bot.coach.review import PR_SCALE
from bot.model.levels import Level
from engine.match import Phase

_DECISIONS = 1000
_MATCH_LENGTH = 5


def run(report: Report) -> None:
    if reason := Coach().unavailable or (None if judge.find_gnubg() else judge.NO_GNUBG):
        print(f"  skipped: {reason}")
        return
    asyncio.run(_measure_all(report))


async def _measure_all(report: Report) -> None:
    coach = Coach()
    try:
        _compare_times(report, await measure(report, coach, Level.WORLD_CLASS))
        for level in (Level.EXPERT, Level.INTERMEDIATE, Level.CASUAL, Level.BEGINNER):
            await measure(report, coach, level)
        report.at_most("the evaluator's peak memory", await peak_megabytes(coach), 300, "MB")
    finally:
        await coach.close()


async def measure(report: Report, coach: Coach, level: Level) -> list[Reply]:
    """Whole matches, with the dice of seeds 1, 2, 3 and so on, until there are enough decisions."""
    grades: list[Grade | PlayGrade] = []
    replies: list[Reply] = []
    for seed in count(1):
        transcript, more = await play_match(coach, level, _MATCH_LENGTH, seed)
        replies += more
        for turn in judge.analyse_match(match_file(transcript), transcript).analyses:
            grades += [grade for grade in (turn.play, turn.double, turn.answer) if grade]
        if sum(grade.counts for grade in grades) >= _DECISIONS:
            break

    losses = [grade.loss for grade in grades if grade.counts]
    lost = sum(grade.loss for grade in grades)
    pr, name = PR_SCALE * lost / len(losses), level.value
    report.figure(f"{name}, decisions", len(losses))
    if level is Level.WORLD_CLASS:
        report.at_most(f"{name}, PR", pr, 1.0)
    else:
        report.figure(f"{name}, PR", pr)
    error = PR_SCALE * stdev(losses) / sqrt(len(losses))
    report.figure(f"{name}, standard error of the PR", error)
    report.at_most(f"{name}, distance from the PR shown to members", abs(pr - level.measured_pr), round(3 * error, 1))
    report.figure(f"{name}, lost with the cube", 100 * sum(g.loss for g in grades if isinstance(g, Grade)) / lost, "%")
    report.figure(f"{name}, blunders", 100 * sum(loss >= BLUNDER_THRESHOLD for loss in losses) / len(losses), "%")
    report.figure(f"{name}, worst mistake", max(losses))
    return replies


def _compare_times(report: Report, replies: list[Reply]) -> None:
    theirs = judge.reply_seconds([reply.state for reply in replies])
    kinds = {"reply": set(Phase), "play": {Phase.PLAY}, "cube decision": {Phase.ROLL, Phase.DOUBLED}}
    for name, phases in kinds.items():
        pairs = [
            (reply.cpu_seconds, seconds)
            for reply, seconds in zip(replies, theirs, strict=True)
            if reply.state.phase in phases
        ]
        our_median, their_median = map(median, zip(*pairs, strict=True))
        report.figure(f"median {name}", 1000 * our_median, "ms of CPU")
        report.figure(f"median {name}, GNU Backgammon", 1000 * their_median, "ms of CPU")
        if name == "reply":
            report.at_most("median reply, as a multiple of GNU Backgammon's", our_median / their_median, 1.5)
    report.figure("slowest reply", 1000 * max(reply.cpu_seconds for reply in replies), "ms of CPU")
