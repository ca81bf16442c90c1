"""Keeping the coach out of rated matches. Outside engines cannot be kept out; the bot's own can."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.store.tables import matches, players
from engine.position import Position


async def rated_turns(club: Club, user_id: int) -> set[Position]:
    """The positions, from either side, in which the user must now decide in a rated match in any server."""
    positions: set[Position] = set()
    for player in await players.everywhere(club.db, user_id):
        for record in await matches.live_of(club.db, player.id):
            state = record.state
            if record.terms.rated and state.waits_for(record.color_of(user_id)):
                positions |= {state.position, state.position.flipped()}
    return positions


async def check_not_on_turn(club: Club, user_id: int) -> None:
    if await rated_turns(club, user_id):
        raise Refusal("It is your turn in a rated match, so I analyse no positions for you until you have moved.")
