"""The champion's role, which is worn by the winner of the last tournament to end with one."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.model.players import Member, Player
from bot.model.tournaments import ChampionRole, Tournament
from bot.store.tables import players
from bot.store.tables.events import champion_roles, tournaments


@dataclass(frozen=True, slots=True)
class Handover:
    role: ChampionRole
    tournament: Tournament
    """The one that has called for it."""
    winner: Player | None
    holder: Player | None
    chooser: Player | None


async def choose(club: Club, member: Member, role_id: int | None, *, is_told: bool = False) -> None:
    """`is_told` says that the member has been warned that it cannot be moved yet."""
    async with club.db.transaction() as tx:
        if not role_id:
            return await champion_roles.delete(tx, member.home_id)
        old, chooser = await champion_roles.get(tx, member.home_id), await players.enrol(tx, member)
        holder_id = old.holder_id if old and old.role_id == role_id else None
        return await champion_roles.save(tx, ChampionRole(member.home_id, role_id, chooser.id, is_told, holder_id))


async def owed(club: Club) -> list[int]:
    return await champion_roles.owed(club.db, club.shards)


async def if_owed(club: Club, home_id: int) -> Handover | None:
    role = await champion_roles.get(club.db, home_id)
    if not (role and role.owed_for and (won := await tournaments.get(club.db, role.owed_for))):
        return None
    keys = await tournaments.reigning_champion_id(club.db, home_id), role.holder_id, role.chooser_id
    return Handover(role, won, *[await players.get(club.db, each) for each in keys])


async def settle(club: Club, handover: Handover, *, was_moved: bool) -> None:
    """One that could not be moved is not tried again before the next win."""
    async with club.db.transaction() as tx:
        role = await champion_roles.get(tx, handover.role.home_id)
        if role and role.role_id == handover.role.role_id:
            winner_id = handover.winner.id if handover.winner else None
            holder_id = winner_id if was_moved else role.holder_id
            owed_for = None if winner_id == await tournaments.reigning_champion_id(tx, role.home_id) else role.owed_for
            await champion_roles.save(tx, replace(role, holder_id=holder_id, owed_for=owed_for, is_told=not was_moved))
