"""A throwaway PostgreSQL server."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
NOT_INSTALLED = "PostgreSQL's initdb is not installed"


class Cluster:
    """A server in a temporary folder, on a free loopback port. Unless `durable`, it survives only its own crash."""

    def __init__(self, programs: Path, folder: Path, durable: bool) -> None:
        self._programs, self._folder, self._durable = programs, folder, durable
        # PostgreSQL refuses to run as root.
        self._user: dict[str, Any] = {}
        if os.geteuid() == 0:
            self._user = {"user": "postgres", "group": "postgres", "extra_groups": []}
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
    def is_running(self) -> bool:
        return (self._folder / "data/postmaster.pid").exists()

    @property
    def pid(self) -> int:
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        options = f"-h {HOST} -p {self._port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self, mode: str = "immediate") -> None:
        """By default as in a crash: the next start must replay its log."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments, "-D", "data"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._user)
        assert done.returncode == 0, done.stdout + done.stderr


def programs() -> Path | None:
    """The folder of the server's programs, if they are installed."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(initdb).resolve().parent if initdb else None


@contextmanager
def cluster(*, durable: bool = False) -> Iterator[Cluster]:
    if not (installed := programs()):
        raise FileNotFoundError(NOT_INSTALLED)
    with tempfile.TemporaryDirectory(prefix="backgammon-postgres-") as folder:
        server = Cluster(installed, Path(folder), durable)
        try:
            server.start()
            yield server
        finally:
            if server.is_running:
                server.stop()
