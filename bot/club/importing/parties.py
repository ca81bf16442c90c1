"""Who the names in a file are. A name leads to a guest; to a member it leads only by an organiser's word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bot.model.imports import KnownPlayer, Party
from bot.model.players import Member, Someone
from bot.sheets.names import name_key
from bot.sheets.steps import in_steps
from bot.sheets.values import Sheet
from bot.store.database import Reader
from bot.store.tables import players
from bot.store.tables.guests import imports

Tag = tuple[str, str | None]
"""A name, with the id that our own export gives it."""
_MOST_ALIKE = 250
"""Each is listed before the preview. Any others can claim their names afterwards."""


@dataclass(frozen=True, slots=True)
class Cast:
    parties: dict[Tag, Party]
    known: dict[int, KnownPlayer]
    """All of the server's players."""


async def of(db: Reader, home_id: int, sheet: Sheet) -> Cast:
    known = {each.id: each async for each in imports.known_players(db, home_id)}
    aliases, tags = await imports.aliases(db, home_id), dict[Tag, None]()
    async for row in in_steps(sheet.rows):
        tags[row.winner, row.winner_id] = tags[row.loser, row.loser_id] = None
    uses = Counter([name_key(name) async for name, _ in in_steps(tags)])
    parties: dict[Tag, Party] = {}
    by_id: dict[str, Party] = {}
    async for name, key in in_steps(tags):
        is_forgotten = sheet.is_own_export and name == players.FORGOTTEN_NAME
        is_own_name = uses[name_key(name)] == 1 and not is_forgotten
        party = Party(name, _aliases(name, key, is_own_name=is_own_name), is_forgotten=is_forgotten)
        if named := _named(party, key, known, aliases):
            holder = _holder(known, named)
            party.named_id, party.player_id, party.is_forgotten = named.id, holder.id, not holder.is_present
        parties[name, key] = by_id.setdefault(key, party) if key else party
    return Cast(parties, known)


def _aliases(name: str, key: str | None, *, is_own_name: bool) -> list[str]:
    """An id counts only together with its name, since every bot has the same ones. No name has a tab in it."""
    return [f"{name_key(name)}\t{key}"] * bool(key) + [name_key(name)] * is_own_name


def _named(party: Party, key: str | None, known: dict[int, KnownPlayer], aliases: dict[str, int]) -> KnownPlayer | None:
    """Whom an earlier file made of them; or else, if the export is this very server's, the player with that id."""
    leads = [known[aliases[each]] if each in aliases else None for each in party.aliases]
    if key and (own := known.get(int(key))) and name_key(own.name) == name_key(party.name):
        leads.insert(1, own)
    return next(filter(None, leads), None)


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
        for party, key in islice(matched.items(), _MOST_ALIKE)
        if uses[key] == 1 and key not in in_file
    }


def _holder(known: dict[int, KnownPlayer], player: KnownPlayer) -> KnownPlayer:
    while player.linked_to:
        player = known[player.linked_to]
    return player
