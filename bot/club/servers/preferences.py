"""A person's preferences hold wherever they have chosen none for a server."""

from collections.abc import Mapping
from dataclasses import asdict

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import turn_alerts
from bot.model.players import Member, Preferences
from bot.store.tables import people, players
from engine.text import Typed, say


async def of(club: Club, member: Member) -> Preferences:
    player = await players.find(club.db, member.home_id, member.user_id)
    return player.preferences if player else Preferences(**await people.preferences(club.db, member.user_id))


async def change(club: Club, member: Member, changes: Mapping[str, bool | str]) -> Preferences:
    """For the member's home if that has preferences of its own, and otherwise for the person."""
    changes = dict(changes)
    game_alerts, wants_turn_alerts = changes.pop("game_alerts", None), changes.pop("turn_alerts", None)
    if game_alerts and not member.home.has_own_preferences:
        raise Refusal(
            say("{option} tells you of one server's offers, so turn it on in that server.", option=Typed("game_alerts"))
        )
    if wants_turn_alerts and not club.plays_anywhere:
        raise Refusal(say("Whoever hosts me has turned direct messages off, so I cannot send turn alerts."))
    async with club.writing(member.home) as tx:
        player = await players.enrol(tx, member)
        if game_alerts is not None:
            await players.set_game_alerts(tx, player.id, wanted=bool(game_alerts))
        if wants_turn_alerts is not None:
            await turn_alerts.choose(tx, member.user_id, club.now(), wanted=bool(wants_turn_alerts))
        if (language := changes.pop("language", None)) is not None:
            await people.choose(tx, member.user_id, {"language": language})
        if member.home.has_own_preferences:
            await players.set_chosen_preferences(
                tx, player.id, await players.chosen_preferences(tx, player.id) | changes
            )
        else:
            await people.choose(tx, member.user_id, changes)
    return await of(club, member)


async def adopt(club: Club, member: Member) -> None:
    """Make those that hold in the member's home the person's own, which that home then follows."""
    async with club.writing(member.home) as tx:
        player = await players.enrol(tx, member)
        chosen = asdict(player.preferences)
        del chosen["game_alerts"], chosen["turn_alerts"]
        await people.choose(tx, member.user_id, chosen)
        await players.set_chosen_preferences(tx, player.id, {})
