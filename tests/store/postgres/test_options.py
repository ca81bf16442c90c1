"""URLs as providers hand them out, against real servers."""

import asyncio
import os
import shutil

import pytest

from bot.model.errors import StoreError
from bot.store.backends import database_at
from bot.store.postgres.options import read_options
from tests.store.postgres.servers import certificate, server_with_tls
from tests.support.postgres import HOST

VERIFYING = [
    "sslmode=verify-full",
    "sslmode=verify_full",
    "sslrootcert=system",
    "sslmode=verify-full&sslrootcert=system",
    "sslmode=require&sslrootcert=system",
    "channel_binding=require",
    "sslmode=require&channel_binding=require&connect_timeout=10",
]
NOWHERE = f"postgresql://bot:secret@{HOST}:1/club"


@pytest.fixture(scope="module")
def server():
    with server_with_tls() as found:
        yield found


@pytest.fixture(scope="module")
def misnamed_server():
    with server_with_tls("127.0.0.2") as found:
        yield found


@pytest.fixture(autouse=True)
def trust(monkeypatch, tmp_path):
    """A host with no PostgreSQL files or variables. Call it with the one authority that its system trusts."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda path: monkeypatch.setenv("SSL_CERT_FILE", str(path))


async def is_encrypted(url):
    db = database_at(url)
    await db.open()
    try:
        return await db.value("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    finally:
        await db.close()


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require",
        "ssl=true",
        "connect_timeout=10",
        "connect_timeout=0",
        "sslmode=require&channel_binding=prefer&gssencmode=disable",
        "sslmode=require&supa=base-pooler.x&pgbouncer=true&connection_limit=1&keepalives=1&keepalives_idle=30",
        "sslmode=require&options=-c%20statement_timeout%3D9000&application_name=x",
    ],
)
async def test_options_that_ask_for_no_verification_connect(server, options):
    assert await is_encrypted(f"{server[0]}?{options}")


@pytest.mark.parametrize("options", VERIFYING)
async def test_a_server_is_verified_against_the_systems_authorities(server, misnamed_server, trust, options):
    trust(server[1])
    assert await is_encrypted(f"{server[0]}?{options}")
    trust(misnamed_server[1])
    with pytest.raises(StoreError, match=r"not trusted \(self.signed.*sslrootcert=FILE"):
        await is_encrypted(f"{server[0]}?{options}")
    with pytest.raises(StoreError, match=r"not trusted \(IP address mismatch"):
        await is_encrypted(f"{misnamed_server[0]}?{options}")


@pytest.mark.parametrize("options", [*VERIFYING, "ssl=true"])
async def test_a_server_without_tls_is_refused(postgres_url, options):
    if await is_encrypted(postgres_url):
        pytest.skip("the shared server has TLS")
    with pytest.raises(StoreError, match="rejected SSL"):
        await is_encrypted(f"{postgres_url}?{options}")


async def test_a_system_that_keeps_its_authorities_in_no_file_still_verifies(server, trust, monkeypatch, tmp_path):
    trust(tmp_path / "no such file")
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with pytest.raises(StoreError, match="not trusted"):
        await is_encrypted(f"{server[0]}?sslrootcert=system")
    shutil.copy(server[1], tmp_path)
    await (await asyncio.create_subprocess_exec("openssl", "rehash", tmp_path)).wait()
    assert await is_encrypted(f"{server[0]}?sslrootcert=system")
    with pytest.raises(StoreError, match="with sslcrl, this system needs sslrootcert to name a file"):
        await is_encrypted(f"{server[0]}?sslrootcert=system&sslcrl=revoked")


@pytest.mark.parametrize("options", ["sslmode=verify-full", "channel_binding=require"])
async def test_the_hosts_own_authority_is_not_widened_to_the_systems(server, trust, monkeypatch, tmp_path, options):
    url, own = f"{server[0]}?{options}", certificate(tmp_path, "root")
    assert await is_encrypted(f"{url}&sslrootcert={server[1]}")
    trust(server[1])
    with pytest.raises(StoreError, match="not trusted"):
        await is_encrypted(f"{url}&sslrootcert={own}")
    with monkeypatch.context() as host, pytest.raises(StoreError, match="not trusted"):
        host.setenv("PGSSLROOTCERT", str(own))
        await is_encrypted(url)
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(own, tmp_path / ".postgresql")
    with pytest.raises(StoreError, match="not trusted"):
        await is_encrypted(url)


@pytest.mark.parametrize(
    ("options", "caution"),
    [
        ("channel_binding=require", "channel_binding=require is not done"),
        ("sslrootcert=x", "sslrootcert is not used"),
        ("sslcrl=x", "sslcrl is not used"),
    ],
)
async def test_what_is_not_done_is_said_by_a_check_and_at_the_start(server, trust, caplog, options, caution):
    trust(server[1])
    assert caution in await database_at(f"{server[0]}?{options}").check()
    await is_encrypted(f"{server[0]}?{options}")
    assert caplog.text.count(caution) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=verify-ca", "needs its authority's certificate"),
        ("sslmode=verify-full&sslrootcert=secret", "no file where sslrootcert points"),
        ("sslmode=require&sslcert=secret", "no file where sslcert points"),
        (f"sslmode=verify-full&sslrootcert={__file__}", "TLS failed.*check sslrootcert"),
        ("sslmode=secret", "sslmode .* one of disable"),
        ("channel_binding=secret", "channel_binding .* one of disable"),
        ("connect_timeout=secret", "connect_timeout .* whole number"),
        ("target_session_attrs=secret", "target_session_attrs is expected"),
        ("sslmode=disable&channel_binding=require", "needs TLS"),
        ("sslmode=disable&sslrootcert=system", "needs TLS"),
        ("require_auth=secret", "cannot honour the option require_auth"),
        ("gssencmode=require", "cannot honour gssencmode"),
    ],
    ids=lambda text: text[:32],
)
async def test_a_refusal_names_the_cause_and_no_value(options, cause):
    with pytest.raises(StoreError, match=cause) as refusal:
        await database_at(f"{NOWHERE}?{options}").check()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("start", ["postgresql:///club?", "postgresql:///club?host=/x&", "postgresql://%2Fx/club?"])
def test_channel_binding_is_refused_on_a_socket_where_nothing_could_stand_in_for_it(start):
    with pytest.raises(StoreError, match="needs TLS"):
        read_options(f"{start}channel_binding=require")


@pytest.mark.parametrize(("query", "seconds"), [("", 5), ("?connect_timeout=10", 10), ("?connect_timeout=0", None)])
def test_connect_timeout_is_read_as_libpq_reads_it(query, seconds):
    assert read_options(NOWHERE + query).connect_seconds == seconds


async def test_a_silent_server_is_given_up_on():
    callers = []
    async with await asyncio.start_server(lambda _, caller: callers.append(caller), HOST, 0) as silent:
        url = f"postgresql://bot@{HOST}:{silent.sockets[0].getsockname()[1]}/club?connect_timeout=1"
        with pytest.raises(StoreError, match="did not answer in time"):
            await database_at(url).check()
        callers.pop().close()
