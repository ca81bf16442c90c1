"""Telling whether a pooler, such as PgBouncer, shares a connection's session with its other clients."""

from __future__ import annotations

from io import BytesIO

import asyncpg

_ROUNDS = 3


async def session_id(connection: asyncpg.Connection[asyncpg.Record]) -> int:
    """By COPY, which leaves no prepared statement behind in a session that may be shared."""
    answer = BytesIO()
    await connection.copy_from_query("SELECT pg_backend_pid()", output=answer)
    return int(answer.getvalue())


async def is_pooled(connection: asyncpg.Connection[asyncpg.Record]) -> bool:
    """A pooler greets its client before choosing a session for it, so it has to make an id up."""
    return await session_id(connection) != connection.get_server_pid()


async def share_sessions(one: asyncpg.Connection[asyncpg.Record], other: asyncpg.Connection[asyncpg.Record]) -> bool:
    """A pooler that reuses its latest session gives both the same. One that rotates them gives `one` several."""
    ours, theirs = set(), set()
    for _ in range(_ROUNDS):
        ours |= {await session_id(one), await session_id(one)}
        theirs.add(await session_id(other))
    return len(ours) > 1 or len(theirs) > 1 or ours == theirs
