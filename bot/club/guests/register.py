"""Finding, adding and renaming guests."""

import re

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.questions import AddGuest, Answers
from bot.model.players import Guest, Player, Someone
from bot.sheets.limits import LONGEST_NAME
from bot.sheets.names import name_key
from bot.store.database import Reader, Transaction
from bot.store.tables import players
from bot.store.tables.events import tournaments
from bot.store.tables.guests import guests, links
from bot.store.tables.ratings import live_tables
from engine.text import Number, Typed, plural, say

MOST_GUESTS = 10_000
_MOST_SUGGESTED, _MOST_ALIKE = 25, 5
_TAG = re.compile(r"\(#(\d{1,15})\)$")
"""What tells a guest from a namesake."""
# Translators: to link a guest is to give their results to a member. To forget a player is to erase their data.
_GONE = say("That player has been linked or forgotten meanwhile. Please start again.")


async def named(club: Club, home_id: int, name: str, answers: Answers, *, may_add: bool) -> Guest:
    """One who is unknown is added, after a question, since the name may only be misspelt."""
    if found := await _find(club.db, home_id, name):
        return found
    if not may_add:
        raise Refusal(
            say(
                "There is no guest of that name. Choose one from the list. An organiser can add one with {command}.",
                command=Typed("/guest"),
            )
        )
    async with club.db.transaction() as tx:
        if added_meanwhile := await _find(tx, home_id, name):
            return added_meanwhile
        await _check_name(tx, home_id, name)
        check_room(await guests.count(tx, home_id) + 1)
        alike = await guests.like(tx, home_id, name_key(name)[:3], _MOST_ALIKE)
        if not (key := answers.to(AddGuest(name, [each.player for each in alike]))):
            key = await guests.insert(tx, home_id, name)
            await guests.add_alias(tx, home_id, name_key(name), key)
        return await load(tx, home_id, key)


async def suggested(club: Club, home_id: int, typed: str) -> list[Guest]:
    return await guests.like(club.db, home_id, name_key(typed), _MOST_SUGGESTED)


async def numbered(club: Club, home_id: int, player_id: int) -> Player:
    """A member or a guest, as a button names them."""
    if not (player := await players.in_server(club.db, home_id, player_id)) or player.is_forgotten or player.level:
        raise Refusal(_GONE)
    return player


async def result_count(club: Club, guest: Player) -> int:
    return await links.result_count(club.db, guest.id)


async def load(db: Reader, home_id: int, player_id: int) -> Guest:
    if not (guest := await guests.get(db, home_id, player_id)):
        raise Refusal(_GONE)
    return guest


async def holder_of(db: Reader, home_id: int, guest: Guest) -> Player:
    """Whoever has their history now: they themselves, unless they are linked."""
    while guest.linked_to and (above := await guests.get(db, home_id, guest.linked_to.id)):
        guest = above
    return guest.linked_to or guest.player


async def player_of(tx: Transaction, who: Someone) -> Player:
    """As they stand now. A member is enrolled if need be."""
    player = await (players.get(tx, who.id) if isinstance(who, Player) else players.enrol(tx, who))
    if not player or player.is_forgotten:
        raise Refusal(_GONE)
    return player


async def rename(club: Club, home_id: int, guest: Player, name: str) -> Guest:
    async with club.db.transaction() as tx:
        await check_unlinked(tx, home_id, guest.id)
        await _check_name(tx, home_id, name, guest)
        await guests.rename(tx, guest.id, name)
        await guests.add_alias(tx, home_id, name_key(name), guest.id)
        await live_tables.touch(tx, home_id)
        for key in await tournaments.entered_by(tx, guest.id):
            await tournaments.touch(tx, key)
        return await load(tx, home_id, guest.id)


async def check_unlinked(db: Reader, home_id: int, player_id: int) -> Player:
    if (guest := await load(db, home_id, player_id)).linked_to:
        raise Refusal(
            say(
                "That guest is linked to another player already. An organiser can undo that with {command}.",
                command=Typed("/guest"),
            )
        )
    return guest.player


def check_room(count: int) -> None:
    if count > MOST_GUESTS:
        raise Refusal(
            plural(
                "That would make {count} guest, and a server can have {most}.",
                "That would make {count} guests, and a server can have {most}.",
                count,
                most=Number(MOST_GUESTS),
            )
        )


def exact_name(guest: Player) -> str:
    """For a suggestion's value. It finds that guest, whoever else has had the name."""
    tag = f" (#{guest.id})"
    return guest.name.removesuffix(tag)[: LONGEST_NAME - len(tag)] + tag


async def _find(db: Reader, home_id: int, name: str) -> Guest | None:
    tagged = await guests.get(db, home_id, int(tag[1])) if (tag := _TAG.search(name)) else None
    return tagged or await guests.by_alias(db, home_id, name_key(name))


async def _check_name(db: Reader, home_id: int, name: str, own: Player | None = None) -> None:
    if not name_key(name) or re.search(r"<@!?\d+>|^@", name):
        raise Refusal(
            say(
                "A guest needs a plain name, like {example}. Someone who is on Discord is named as a member.",
                example=Typed("Anna B"),
            )
        )
    other = await _find(db, home_id, name)
    if other and other.player != own and (not own or await holder_of(db, home_id, other) != own):
        raise Refusal(
            say(
                "Another guest has that name, or had it in an imported file. "
                "Add an initial, or if they are one person, merge them with {option}.",
                option=Typed("same_as"),
            )
        )
