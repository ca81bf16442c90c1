"""PostgreSQL with TLS, and PgBouncer, on loopback."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness.hosting import eventually
from tests.support.postgres import HOST, cluster_to_restart, run_sql


def certificate(folder, name, address=HOST):
    """It is its own authority. Its key is beside it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={name} -days 2"
    outputs = f"-addext subjectAltName=IP:{address} -keyout {name}.key -out {name}.crt"
    subprocess.run(["openssl", *request.split(), *outputs.split()], cwd=folder, check=True, capture_output=True)
    return folder / f"{name}.crt"


@contextmanager
def server_with_tls(address=HOST):
    """Its URL, and its certificate, which is made for `address`."""
    with cluster_to_restart() as server, tempfile.TemporaryDirectory() as folder:
        public = certificate(Path(folder), "server", address)
        key = public.with_suffix(".key")
        if os.geteuid() == 0:
            for path in (folder, public, key):
                shutil.chown(path, "postgres")
        for setting in ("ssl = on", f"ssl_cert_file = '{public}'", f"ssl_key_file = '{key}'"):
            asyncio.run(run_sql(server.url, f"ALTER SYSTEM SET {setting}"))
        server.stop("fast")
        server.start()
        yield server.url, public


@asynccontextmanager
async def pgbouncer(url, mode, *settings):
    """The URL of the same database through a pooler in that mode."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("pgbouncer is not installed")
    server = urlsplit(url)
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]

    async def is_listening():
        with socket.socket() as client:
            return client.connect_ex((HOST, port)) == 0

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines = [
            f"[databases]\n* = host={server.hostname} port={server.port or 5432}",
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {port}\nunix_socket_dir =\npool_mode = {mode}",
            "auth_type = scram-sha-256\nauth_file = users.txt",
            *settings,
        ]
        (folder / "pgbouncer.ini").write_text("\n".join([*lines, ""]))
        (folder / "users.txt").write_text(f'"{server.username}" "{server.password}"\n')
        # PgBouncer refuses to run as root.
        user = {"user": "postgres"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, "postgres")
        with subprocess.Popen([program, "pgbouncer.ini"], cwd=folder, **user) as process:
            try:
                await eventually(is_listening)
                yield f"postgresql://{server.username}:{server.password}@{HOST}:{port}{server.path}"
            finally:
                process.kill()
