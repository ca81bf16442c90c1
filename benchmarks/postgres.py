"""One process on PostgreSQL, beside the same load on SQLite. It starts a throwaway server on this machine."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load.hall import Hall, cpu_seconds, hall
from benchmarks.load.pacing import flat_out, paced, percentile
from benchmarks.load.turns import MATCHES, RATE, SECONDS
from benchmarks.report import Report
from harness.postgres import cluster, programs

_TURNS = 3000


def run(report: Report) -> None:
    if not programs():
        print("  PostgreSQL is not installed, so it is not measured.")
        report.missed.append("PostgreSQL")
        return
    with cluster(durable=True) as server:
        asyncio.run(_compare(report, server.url, server.pid))


async def _compare(report: Report, url: str, server_pid: int) -> None:
    with TemporaryDirectory() as folder:
        async with hall(Path(folder), MATCHES) as room:
            await _measure(report, "SQLite", room)
        async with hall(Path(folder), MATCHES, url=url) as room:
            seconds, size = _server_cpu_seconds(server_pid), await _stored_bytes(room)
            turns = await _measure(report, "PostgreSQL", room)
            spent = _server_cpu_seconds(server_pid) - seconds
            report.figure("its server's CPU for a turn", 1000 * spent / turns, "ms")
            report.figure("its growth for a turn", (await _stored_bytes(room) - size) / turns, "bytes")


async def _measure(report: Report, name: str, room: Hall) -> int:
    """Gives the number of turns that it made."""
    sample = await room.count_turns(paced(RATE, SECONDS, room.act))
    for label, percent in (("median acknowledgement", 50), ("99th percentile", 99)):
        report.figure(f"{name}, {RATE} turns a second, {label}", percentile(sample.acknowledged_ms, percent), "ms")
    saturated = await room.count_turns(flat_out(_TURNS, room.act))
    report.figure(f"{name}, turns a second at saturation", saturated.rate)
    return sample.stored + saturated.stored


def _server_cpu_seconds(pid: int) -> float:
    """Of the server's processes that still run, and of those that have ended."""
    server = psutil.Process(pid)
    ended = server.cpu_times().children_user + server.cpu_times().children_system
    return ended + sum(cpu_seconds(each.pid) for each in (server, *server.children()))


async def _stored_bytes(room: Hall) -> int:
    return int(await room.db.value("SELECT pg_database_size(current_database())"))
