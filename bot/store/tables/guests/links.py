"""Moving a guest's history to another player, and back. Nothing else then needs to know of links."""

import json
from collections.abc import Collection

from bot.store.database import Reader, Transaction


async def link(tx: Transaction, guest_id: int, holder_id: int) -> tuple[list[int], list[int]]:
    """Gives the seasons and the tournaments that it touches. An event that both were in keeps both entries."""
    rows = await tx.rows(
        """SELECT tournament_id FROM entrants WHERE player_id = ?
           AND tournament_id NOT IN (SELECT tournament_id FROM entrants WHERE player_id = ?)""",
        *(guest_id, holder_id),
    )
    entries = [row[0] for row in rows]
    await tx.execute(
        "UPDATE players SET is_guest = 0, linked_to = ?, linked_entries = ? WHERE id = ?",
        *(holder_id, json.dumps(entries), guest_id),
    )
    await tx.execute(
        """UPDATE seasons SET champion_id = ?
           WHERE champion_id = ? AND home_id = (SELECT home_id FROM players WHERE id = ?)""",
        *(holder_id, guest_id, guest_id),
    )
    await _move_entries(tx, guest_id, holder_id, entries)
    return await _move_results(tx, guest_id, holder_id, guest_id, "1 = 1"), entries


async def unlink(
    tx: Transaction, guest_id: int, holder_id: int, through: Collection[int]
) -> tuple[list[int], list[int]]:
    """`through` are the guests who were merged into this one. An event goes back whole, later matches and all."""
    linked = json.loads(await tx.value("SELECT linked_entries FROM players WHERE id = ?", guest_id))
    rows = await tx.rows(
        f"""SELECT id FROM tournaments WHERE over_the_board = 1 AND id IN ({_listed(linked)})
            AND id NOT IN (SELECT tournament_id FROM entrants WHERE player_id = ?)""",
        guest_id,
    )
    entries = [row[0] for row in rows]
    await tx.execute("UPDATE players SET is_guest = 1, linked_to = NULL, linked_entries = '[]' WHERE id = ?", guest_id)
    await _move_entries(tx, holder_id, guest_id, entries)
    theirs = f"""entered_as IN ({_listed([guest_id, *through])})
                 OR match_id IN (SELECT match_id FROM fixtures WHERE tournament_id IN ({_listed(entries)}))"""
    return await _move_results(tx, holder_id, guest_id, guest_id, theirs), entries


async def result_count(db: Reader, player_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM results WHERE player_id = ? AND void = 0", player_id))


async def _move_results(tx: Transaction, old_id: int, new_id: int, guest_id: int, condition: str) -> list[int]:
    """A void match between the two stays where it is, since nobody can play themselves."""
    moving = f"player_id = ? AND opponent_id <> ? AND ({condition})"
    their_matches = f"SELECT match_id FROM results WHERE {moving}"
    seasons = await tx.rows(f"SELECT DISTINCT season FROM results WHERE {moving}", old_id, new_id)
    await tx.execute(
        f"""UPDATE matches SET white_id = CASE WHEN white_id = ? THEN ? ELSE white_id END,
                red_id = CASE WHEN red_id = ? THEN ? ELSE red_id END WHERE id IN ({their_matches})""",
        *(old_id, new_id) * 3,
    )
    await tx.execute(
        f"UPDATE results SET opponent_id = ? WHERE opponent_id = ? AND match_id IN ({their_matches})",
        *(new_id, old_id, old_id, new_id),
    )
    await tx.execute(
        f"UPDATE results SET player_id = ?, entered_as = coalesce(entered_as, ?) WHERE {moving}",
        *(new_id, guest_id, old_id, new_id),
    )
    return [row[0] for row in seasons]


async def _move_entries(tx: Transaction, old_id: int, new_id: int, tournament_ids: Collection[int]) -> None:
    for statement in (
        "UPDATE entrants SET player_id = ? WHERE player_id = ? AND tournament_id = ?",
        "UPDATE tournaments SET champion_id = ? WHERE champion_id = ? AND id = ?",
    ):
        await tx.execute_many(statement, ((new_id, old_id, each) for each in tournament_ids))


def _listed(keys: Collection[int]) -> str:
    return ", ".join(f"{each:d}" for each in keys) or "0"
