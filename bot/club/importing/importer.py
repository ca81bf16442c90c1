"""Writing an import and taking one back, in transactions so short that no move waits.

It is all or nothing because of what happens to one that is left in part, as by a crash: it is taken back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import linking, register
from bot.club.importing.planning import Plan
from bot.club.questions import Answers, UndoImport
from bot.model.imports import Import, Party
from bot.model.players import Someone
from bot.model.standings import Season
from bot.store.database import Transaction
from bot.store.tables import players
from bot.store.tables.guests import guests, imports, links
from bot.store.tables.ratings import reratings
from engine.text import say

BATCH = 100
"""Results, or guests, in one transaction."""


class Importer:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._busy: set[int] = set()
        """By server."""

    async def write(self, plan: Plan, channel_id: int, *, links_members: bool) -> Import:
        db, alike = self._club.db, plan.members_alike if links_members else {}
        with self._working_in(plan.home_id):
            async with db.transaction() as tx:
                made = await _begin(tx, plan, self._club.now())
            for start in range(0, len(plan.players), BATCH):
                async with db.transaction() as tx:
                    for party in plan.players[start : start + BATCH]:
                        await _enrol(tx, made, party, alike.get(party))
            for start in range(0, len(plan.results), BATCH):
                async with db.transaction() as tx:
                    await imports.add_results(tx, made, channel_id, plan.results[start : start + BATCH])
            async with db.transaction() as tx:
                for number, season in plan.new_seasons.items():
                    await imports.add_season(tx, made, number, season.started_at, season.rules)
                await imports.set_whole(tx, made.id, is_whole=True)
                await _rate_again(tx, made)
        return made

    async def undo(self, home_id: int, import_id: int, answers: Answers) -> Import:
        async with self._club.db.transaction() as tx:
            made = await imports.get(tx, import_id)
            if not made or made.home_id != home_id or not made.is_whole:
                raise Refusal(say("That import has been undone already."))
            await linking.check_no_import(tx, home_id)
            answers.to(UndoImport(made))
            await imports.set_whole(tx, import_id, is_whole=False)
        await self.take_back(import_id)
        return made

    async def made_in(self, home_id: int) -> list[Import]:
        """The newest first."""
        return [each for each in await imports.of_server(self._club.db, home_id) if each.is_whole]

    async def in_part(self) -> list[int]:
        return await imports.in_part(self._club.db, self._club.shards)

    async def take_back(self, import_id: int) -> None:
        """Unless it is whole, or is being seen to."""
        db = self._club.db
        if not (found := await imports.get(db, import_id)) or found.home_id in self._busy:
            return
        with self._working_in(found.home_id):
            while True:
                async with db.transaction() as tx:
                    if not (made := await imports.get(tx, import_id)) or made.is_whole:
                        return
                    if not await imports.remove_some(tx, made):
                        await imports.delete(tx, made)
                        await _rate_again(tx, made)

    @contextmanager
    def _working_in(self, home_id: int) -> Iterator[None]:
        if home_id in self._busy:
            raise Refusal(linking.IMPORT_UNDER_WAY)
        self._busy.add(home_id)
        try:
            yield
        finally:
            self._busy.discard(home_id)


async def _begin(tx: Transaction, plan: Plan, now: float) -> Import:
    """From here until it is whole, nothing else is imported and nobody is linked."""
    await linking.check_no_import(tx, plan.home_id)
    if await imports.state_of(tx, plan.home_id) != plan.state:
        raise Refusal(say("Another import or a link was made just now. Nothing was imported, so please start again."))
    made = Import(0, plan.home_id, now, len(plan.results), plan.seasons)
    return replace(made, id=await imports.insert(tx, made))


async def _enrol(tx: Transaction, made: Import, party: Party, member: Someone | None) -> None:
    if not party.named_id:
        party.named_id = party.player_id = await guests.insert(tx, made.home_id, party.name, made.id)
        if party.is_forgotten and (player := await players.get(tx, party.named_id)):
            await players.forget(tx, player)
    if member:
        party.player_id = (await register.player_of(tx, member)).id
        await links.link(tx, party.named_id, party.player_id)
    if party.is_forgotten or await guests.get(tx, made.home_id, party.named_id):  # Not if they were just forgotten.
        for alias in party.aliases:
            await guests.add_alias(tx, made.home_id, alias, party.named_id, is_filed=True)


async def _rate_again(tx: Transaction, made: Import) -> None:
    for number in made.seasons:
        await reratings.ask(tx, Season(made.home_id, number))
