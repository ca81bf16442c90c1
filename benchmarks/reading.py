"""Reading match files that are as large and awkward as is allowed, beside the same kinds at a quarter of the size."""

import time
from contextlib import suppress

from benchmarks.report import Report
from engine.formats.mat import MAX_BYTES, UnreadableMatch, read_match

_HEAD = "7 point match\nGame 1\nLeft : 0   Right : 0\n"
_KINDS = {
    "games": "1 point match\nGame 1\n",
    "length lines": "7 point match\n",
    "rows of moves": "1) 31: 8/5 6/5     31: 8/5 6/5\n",
    "results": "      Wins 1 point\n",
    "score lines": "a : 0 " * 80 + "\n",
    "tags": '; [Event "Club night"]\n',
    "blank lines": "\r\n",
    "one line": "31: 8/5 ",
}


def run(report: Report) -> None:
    small, large = ({kind: _seconds(kind, size) for kind in _KINDS} for size in (MAX_BYTES // 4, MAX_BYTES))
    for kind in _KINDS:
        # Work that grows with the square of the size would give 16.
        report.at_most(f"{kind}, at four times the size", large[kind] / small[kind], 8, "times")
    report.figure("the slowest file", max(large.values()), "s")


def _seconds(kind: str, size: int) -> float:
    data, times = (_HEAD + _KINDS[kind] * (size // len(_KINDS[kind]))).encode()[:size], []
    for _ in range(3):
        start = time.process_time()
        with suppress(UnreadableMatch):
            read_match(data)
        times.append(time.process_time() - start)
    return min(times)
