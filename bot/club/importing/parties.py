"""Who the names in a file are. A name leads to a guest; to a member it leads only by an organiser's word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.imports import KnownPlayer, Party
from bot.model.players import Member, Someone
from bot.sheets.names import name_key
from bot.sheets.steps import in_steps
from bot.sheets.values import Sheet
from bot.store.database import Reader
from bot.store.tables import players
from bot.store.tables.guests import imports
from bot.store.tables.guests.guests import ID_MARK

Tag = tuple[str, str | None]
"""A name, with the id that our own export gives it."""


@dataclass(frozen=True, slots=True)
class Cast:
    parties: dict[Tag, Party]
    known: dict[int, KnownPlayer]
    """All of the server's players."""


async def of(db: Reader, guild_id: int, sheet: Sheet) -> Cast:
    known = {each.id: each async for each in imports.known_players(db, guild_id)}
    aliases, tags = await imports.aliases(db, guild_id), dict[Tag, None]()
    async for row in in_steps(sheet.rows):
        tags[row.winner, row.winner_id] = tags[row.loser, row.loser_id] = None
    uses = Counter([name_key(name) async for name, _ in in_steps(tags)])
    parties: dict[Tag, Party] = {}
    by_id: dict[str, Party] = {}
    async for name, key in in_steps(tags):
        is_forgotten = sheet.is_own_export and name == players.FORGOTTEN_NAME
        by_name = name_key(name) if uses[name_key(name)] == 1 else f"{name_key(name)} {key}"
        party = Party(name, [f"{ID_MARK}{key}"] * bool(key) + [by_name] * (not is_forgotten), is_forgotten=is_forgotten)
        leads = [known[aliases[each]] for each in party.aliases if each in aliases]
        own = known.get(int(key)) if key else None  # The export may be this very server's.
        if own and _is_called(own, name) and not (leads and _is_called(leads[0], name)):
            leads, party.aliases = [own], []
        if leads:
            holder = _holder(known, leads[0])
            party.named_id, party.player_id, party.is_forgotten = leads[0].id, holder.id, is_gone(holder)
        parties[name, key] = by_id.setdefault(key, party) if key else party
    return Cast(parties, known)


async def members_alike(db: Reader, cast: Cast, new: Sequence[Party], sender: Member) -> dict[Party, Someone]:
    """For each new name that is one member's and no other's. The bot knows only the members who have used it."""
    own = await players.of(db, sender)
    in_file = {each.player_id for each in cast.parties.values()}
    called: defaultdict[str, set[int]] = defaultdict(set)
    for name in (sender.name, sender.username) if not own else ():
        called[name_key(name)].add(0)
    async for each in in_steps(cast.known.values()):
        for name in (each.name, each.username) if each.is_member and not each.is_excluded else ():
            called[name_key(name)].add(each.id)
    matched = {party: min(keys) for party in new if len(keys := called.get(name_key(party.name), ())) == 1}
    uses = Counter(matched.values())
    return {
        party: await players.get(db, key) or sender
        for party, key in matched.items()
        if uses[key] == 1 and key not in in_file
    }


def is_gone(player: KnownPlayer) -> bool:
    return not (player.is_member or player.is_guest)


def _is_called(player: KnownPlayer, name: str) -> bool:
    return name_key(player.name) == name_key(name)


def _holder(known: dict[int, KnownPlayer], player: KnownPlayer) -> KnownPlayer:
    while player.linked_to:
        player = known[player.linked_to]
    return player
