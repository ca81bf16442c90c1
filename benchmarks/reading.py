"""Reading match files that are as large and awkward as is allowed, beside the same kinds at a quarter of the size."""

import gzip
import time
import tracemalloc
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks.report import Report
from engine.formats import limits
from engine.formats.gammonview import XG_HEADER_BYTES, XG_RECORD_BYTES
from engine.formats.mat import UnreadableMatch, read_match

_MAT = b"7 point match\nGame 1\nLeft : 0   Right : 0\n"
_SGF = b"(;FF[4]GM[6]MI[length:7]"
_ANALYSIS = b"[lqab E ver 3 0.500533 0.136102 0.007258 0.137651 0.005141 0.001066 0C 0 1 0.000000 1]"


def _repeated(head: bytes, unit: bytes, most_bytes: int, share: float) -> bytes:
    return head + unit * int((most_bytes * share - len(head) - 1) / len(unit))


def _mat(unit: bytes, share: float) -> bytes:
    return _repeated(_MAT, unit, limits.MAX_TEXT_BYTES, share)


def _sgf(unit: bytes, share: float) -> bytes:
    return _repeated(_SGF, unit, limits.MAX_BYTES, share) + b")"


def _xg(share: float) -> bytes:
    """Rolls that each list the most candidates."""
    match, game, move = (bytearray(XG_RECORD_BYTES) for _ in range(3))
    game[8], move[8], move[120] = 1, 3, 32
    records = _repeated(bytes(match + game), bytes(move), limits.MAX_XG_BYTES, share)
    return b"RGMH".ljust(XG_HEADER_BYTES, b"\0") + zlib.compress(records)


def _bgf(head: bytes, unit: bytes, count: int, share: float) -> bytes:
    return b'{"format":"BGF"}\n' + gzip.compress(head + unit * int(count * share))


_KINDS: dict[str, Callable[[float], bytes]] = {
    "games": partial(_mat, b"1 point match\nGame 1\n"),
    "length lines": partial(_mat, b"7 point match\n"),
    "rows of moves": partial(_mat, b"1) 31: 8/5 6/5     31: 8/5 6/5\n"),
    "results": partial(_mat, b"      Wins 1 point\n"),
    "score lines": partial(_mat, b"a : 0 " * 80 + b"\n"),
    "tags": partial(_mat, b'; [Event "Club night"]\n'),
    "blank lines": partial(_mat, b"\r\n"),
    "one line": partial(_mat, b"31: 8/5 "),
    ".sgf, analysis": partial(_sgf, b"\n;W[31hefe]A" + _ANALYSIS * 25),
    ".sgf, short values": partial(_sgf, b"C[]".ljust(limits.MAX_BYTES // limits.MAX_SGF_VALUES + 1)),
    ".sgf, spaces": partial(_sgf, b" "),
    ".xg, candidates": _xg,
    ".bgf, dropped values": partial(_bgf, b":)\n\x01\xfa\x80a\xc0", b"\x40\xfa\xfb", limits.MAX_BGF_VALUES),
    ".bgf, kept values": partial(_bgf, b":)\n\x01\xf8", b"\xf8\xf8\xf9\xf9", 8 * limits.MAX_ACTIONS),
    ".bgf, JSON": partial(_bgf, b'{"games":[', b"0.5,", limits.MAX_BGF_VALUES - 10),
}


def run(report: Report) -> None:
    seconds, peaks = [], []
    for kind, make in _KINDS.items():
        data = make(1)
        seconds.append(_seconds(data))
        peaks.append(_peak_bytes(data))
        # Work that grows with the square of the size would give 16.
        report.at_most(f"{kind}, at four times the size", seconds[-1] / _seconds(make(0.25)), 8, "times")
    report.figure("the slowest file", max(seconds), "s")
    report.figure("the most memory", max(peaks) / limits.MEGABYTE, "MB")


def _read(data: bytes) -> None:
    with suppress(UnreadableMatch):
        read_match(data)


def _seconds(data: bytes) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        _read(data)
        times.append(time.process_time() - start)
    return min(times)


def _peak_bytes(data: bytes) -> int:
    tracemalloc.start()
    try:
        _read(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
