"""Drawing a round. That can be slow, so it is done off the event loop and outside the write lock."""

import asyncio

from bot.club.context import Club
from bot.club.fixtures import rounds
from bot.store.tables.events import tournaments
from engine.events.field import Field, Fixture


async def awaited(club: Club) -> list[int]:
    return await tournaments.awaiting_draw(club.db, club.shards)


async def draw(club: Club, tournament_id: int) -> None:
    """A draw is made again if anyone joined or left, or a result was voided, while it was being worked out."""
    drawn_for: Field | None = None
    fixtures: list[Fixture] = []
    while True:
        async with club.db.transaction() as tx:
            tournament = await tournaments.get(tx, tournament_id)
            if not tournament or not tournament.is_draw_due:
                return
            if tournament.field == drawn_for:
                await rounds.progress(tx, club, rounds.adding(tournament, fixtures))
                return
        drawn_for = tournament.field
        fixtures = await asyncio.to_thread(tournament.format.draw, drawn_for)
