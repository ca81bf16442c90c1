"""Move generation, beside bgsage's native generator."""

import gzip
import json
import os
import time
from collections.abc import Callable
from pathlib import Path

import bgsage

from benchmarks.report import Report
from bot.coach.search.boards import native_board
from engine import Position, legal_plays

_SAMPLE = Path(__file__).parents[1] / "tests/data/legal-plays-sample.jsonl.gz"


def run(report: Report) -> None:
    corpus = Path(os.environ.get("BACKGAMMON_TEST_DATA", "")) / "legal-plays.jsonl.gz"
    with gzip.open(corpus if corpus.exists() else _SAMPLE, "rt") as lines:
        cases = [case for case in map(json.loads, lines) if case["kind"] == "played"]
    ours = [(Position.from_id(case["position"]), (case["dice"][0], case["dice"][1])) for case in cases]
    native = [(native_board(position), *dice) for position, dice in ours]

    def run_ours() -> None:
        for position, dice in ours:
            legal_plays(position, dice)

    def run_native() -> None:
        for board, first, second in native:
            bgsage.possible_moves(board, first, second)

    rounds = [(_cpu_seconds(run_ours), _cpu_seconds(run_native)) for _ in range(15)]
    our_seconds, native_seconds = map(min, zip(*rounds, strict=True))
    report.figure("positions", len(cases))
    report.figure("legal_plays", len(cases) / our_seconds, "a second")
    report.figure("bgsage.possible_moves", len(cases) / native_seconds, "a second")
    report.at_least("share of the native rate", native_seconds / our_seconds, 0.2)


def _cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
