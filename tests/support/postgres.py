"""PostgreSQL for tests: databases on the server that BACKGAMMON_TEST_POSTGRES names, and throwaway servers.

`python -m tests.support.postgres COMMAND...` runs a command with that variable set to a throwaway server.
"""

import asyncio
import os
import secrets
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest

from harness import postgres as throwaway
from harness.postgres import programs

VARIABLE = "BACKGAMMON_TEST_POSTGRES"
ABSENT = f"no PostgreSQL: set {VARIABLE} to a server's URL, or use `python -m tests.support.postgres scripts/test`"
HOST = throwaway.HOST

SERVER = os.environ.get(VARIABLE)


async def run_sql(url, sql):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


@contextmanager
def new_database(options=""):
    if not SERVER:
        pytest.skip(ABSENT)

    def administer(sql):
        # In a thread, because the test's own loop may be running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, run_sql(SERVER, sql)).result()

    name = f"backgammon_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name} {options}")
    try:
        yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


def cluster(*, durable=False):
    if not programs():
        pytest.skip(throwaway.NOT_INSTALLED)
    return throwaway.cluster(durable=durable)


def cluster_to_restart():
    """The shared server is never stopped, since other tests are using it."""
    if not SERVER:
        pytest.skip(ABSENT)
    return cluster()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with cluster() as server:
        raise SystemExit(subprocess.call(sys.argv[1:], env={**os.environ, VARIABLE: server.url}))
