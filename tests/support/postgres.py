"""PostgreSQL for tests: databases on the server that BACKGAMMON_TEST_POSTGRES names, and throwaway servers.

`python -m tests.support.postgres COMMAND...` runs a command with that variable set to a throwaway server.
"""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

VARIABLE = "BACKGAMMON_TEST_POSTGRES"
ABSENT = f"no PostgreSQL: set {VARIABLE} to a server's URL, or use `python -m tests.support.postgres scripts/test`"
HOST = "127.0.0.1"

_SERVER = os.environ.get(VARIABLE)


async def run_sql(url, sql):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


@contextmanager
def new_database(options=""):
    if not _SERVER:
        pytest.skip(ABSENT)

    def administer(sql):
        # In a thread, because the test's own loop may be running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, run_sql(_SERVER, sql)).result()

    name = f"backgammon_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name} {options}")
    try:
        yield urlsplit(_SERVER)._replace(path=f"/{name}").geturl()
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


class Cluster:
    """A server in a temporary folder, on a free loopback port. Unless `durable`, it survives only its own crash."""

    def __init__(self, folder, durable):
        self._folder, self._durable = folder, durable
        # PostgreSQL refuses to run as root.
        self._user = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        if self._user:
            shutil.chown(folder, "postgres")
        with socket.create_server((HOST, 0)) as probe:
            self._port = probe.getsockname()[1]
        self.password = secrets.token_hex(8)
        self.url = f"postgresql://tester:{self.password}@{HOST}:{self._port}/postgres"
        (folder / "password").write_text(self.password)
        (folder / "password").chmod(0o644)
        self._run(
            "initdb", "-U", "tester", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C", "-N"
        )

    @property
    def is_running(self):
        return (self._folder / "data/postmaster.pid").exists()

    @property
    def pid(self):
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-h {HOST} -p {self._port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self, mode="immediate"):
        """By default as in a crash: the next start must replay its log."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "-D", "data"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._user)
        assert done.returncode == 0, done.stdout + done.stderr


def programs():
    """The folder of the server's programs, if they are installed."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return initdb and Path(initdb).resolve().parent


@contextmanager
def cluster(*, durable=False):
    if not programs():
        pytest.skip("PostgreSQL's initdb is not installed")
    with tempfile.TemporaryDirectory(prefix="backgammon-postgres-") as folder:
        server = Cluster(Path(folder), durable)
        try:
            server.start()
            yield server
        finally:
            if server.is_running:
                server.stop()


def cluster_to_restart():
    """The shared server is never stopped, since other tests are using it."""
    if not _SERVER:
        pytest.skip(ABSENT)
    return cluster()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with cluster() as throwaway:
        raise SystemExit(subprocess.call(sys.argv[1:], env={**os.environ, VARIABLE: throwaway.url}))
