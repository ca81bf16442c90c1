"""Opening a session that the bot can rely on, or saying why there is none."""

from __future__ import annotations

import asyncio
import ssl
from math import inf
from pathlib import Path

import asyncpg

from bot.model.errors import StoreError
from bot.store.postgres import dialect, poolers
from bot.store.postgres.options import Options

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_OLDEST_VERSION = 14
_SETTING_UP_SECONDS = 30
_SETTINGS = {
    "synchronous_commit": "on",
    # A machine that vanishes gives up its shards within a minute, not after the system's two hours.
    "tcp_keepalives_idle": "20",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "50000",
}


async def open_session(options: Options, name: str) -> asyncpg.Connection[asyncpg.Record]:
    connection = await _connect(options, name)
    try:
        async with asyncio.timeout(_SETTING_UP_SECONDS):
            await _set_up(connection, options)
    except BaseException as error:
        connection.terminate()
        if isinstance(error, TimeoutError):
            raise StoreError("it let the bot in and then gave no answer; if it is a pooler, its pool is full") from None
        if isinstance(error, FAILURES):
            raise StoreError(one_line(error)) from None
        raise
    return connection


def one_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or "PostgreSQL did not answer in time"


async def _set_up(connection: asyncpg.Connection[asyncpg.Record], options: Options) -> None:
    if connection.get_server_version().major < _OLDEST_VERSION or connection.get_settings().server_encoding != "UTF8":
        raise StoreError(f"the bot needs PostgreSQL {_OLDEST_VERSION} or newer, and the encoding UTF8")
    if await poolers.is_pooled(connection):
        await _require_own_session(connection, options)
    # Not as start-up parameters, which a pooler refuses.
    await connection.execute("; ".join(f"SET {setting} = {value}" for setting, value in _SETTINGS.items()))
    await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=dialect.from_numeric)


async def _require_own_session(connection: asyncpg.Connection[asyncpg.Record], options: Options) -> None:
    other = await _connect(options, "backgammon probe")
    try:
        if await poolers.share_sessions(connection, other):
            raise StoreError(
                "it is behind a pooler in transaction or statement mode, where the locks that keep two bots apart "
                "do not hold; use the direct URL, or a pooler in session mode"
            )
        await other.close()
    finally:
        other.terminate()


async def _connect(options: Options, name: str) -> asyncpg.Connection[asyncpg.Record]:
    try:
        async with asyncio.timeout(options.connect_seconds):
            return await asyncpg.connect(
                options.url,
                timeout=inf,
                ssl=options.uses_default_tls or None,
                server_settings={"application_name": name},
            )
    except (*FAILURES, ValueError, OverflowError) as error:
        raise StoreError(_why_not(error, options)) from None


def _why_not(error: Exception, options: Options) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            problem = f"the server's certificate is not trusted ({error.verify_message.rstrip('.')})"
            advice = "use the host name that it was made for, and give its authority's certificate as sslrootcert=FILE"
            return "; ".join([problem, advice, *options.cautions])
        case ssl.SSLError():
            files = f"; check {' and '.join(options.files)}" if options.files else ""
            return f"TLS failed ({error.reason or 'a certificate or key cannot be read'}){files}"
        case FileNotFoundError() if lost := [name for name, path in options.files.items() if not Path(path).exists()]:
            return f"there is no file where {lost[0]} points"
        case asyncpg.ClientConfigurationError() if "root certificate" in str(error):
            return "verifying the server needs its authority's certificate: give it as sslrootcert=FILE"
        case asyncpg.ClientConfigurationError():
            return f"an option cannot be used: {one_line(error).partition(', got ')[0]}"
        case ValueError() | OverflowError():
            # Its text may quote the URL.
            return "the URL has a port or an option that cannot be used"
    return one_line(error)
