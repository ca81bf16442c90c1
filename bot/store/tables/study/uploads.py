"""Match files that members have sent for review."""

import base64

from bot.model.study.uploads import Upload
from bot.store.database import Reader, Transaction

_KEPT_PER_PLAYER = 5


async def keep(tx: Transaction, home_id: int, player_id: int, content: bytes, expires_at: float) -> int:
    """Store a file, or renew it with its findings if the player has sent it before."""
    text = base64.b64encode(content).decode()
    upload_id: int = await tx.value(
        "UPDATE uploads SET expires_at = ? WHERE player_id = ? AND content = ? RETURNING id",
        expires_at,
        player_id,
        text,
    ) or await tx.value(
        "INSERT INTO uploads (home_id, player_id, content, findings, expires_at) VALUES (?, ?, ?, '', ?) RETURNING id",
        *(home_id, player_id, text, expires_at),
    )
    await tx.execute(
        """DELETE FROM uploads WHERE player_id = ? AND id NOT IN
               (SELECT id FROM uploads WHERE player_id = ? ORDER BY expires_at DESC, id DESC LIMIT ?)""",
        *(player_id, player_id, _KEPT_PER_PLAYER),
    )
    return upload_id


async def get(db: Reader, upload_id: int, player_id: int) -> Upload | None:
    row = await db.row("SELECT content, findings FROM uploads WHERE id = ? AND player_id = ?", upload_id, player_id)
    return Upload(upload_id, base64.b64decode(row[0]), row[1].splitlines()) if row else None


async def content_of(db: Reader, upload_id: int, player_id: int) -> bytes | None:
    """Without the findings, which are many times its size."""
    text = await db.value("SELECT content FROM uploads WHERE id = ? AND player_id = ?", upload_id, player_id)
    return base64.b64decode(text) if text else None


async def set_findings(tx: Transaction, upload_id: int, findings: list[str]) -> None:
    await tx.execute("UPDATE uploads SET findings = ? WHERE id = ?", "\n".join(findings), upload_id)


async def delete_of(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM uploads WHERE player_id = ?", player_id)


async def any_expired(db: Reader, now: float) -> bool:
    return await db.row("SELECT id FROM uploads WHERE expires_at <= ? LIMIT 1", now) is not None


async def delete_expired(tx: Transaction, now: float) -> None:
    """In all servers. It must come first in `tx`."""
    await tx.span_servers()
    await tx.execute("DELETE FROM uploads WHERE expires_at <= ?", now)
