"""Matches that are already under way, stored by the club's own functions before the bot starts."""

import random
import time

from bot.club import new_matches
from bot.club.context import Club
from bot.club.play import matches
from bot.coach.coach import Coach
from bot.model.homes import Server
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.model.terms import Terms, Venue
from bot.store.database import Database, Transaction
from bot.store.shards import Shards
from bot.store.tables import players
from engine.actions import Move
from engine.color import ByColor
from engine.dice import SEED_BYTES, roll
from harness.boards import plausible_play
from harness.loopback.payloads import Channel, User


def club_of(db: Database) -> Club:
    return Club(db, time.time, roll, Coach.absent(), Shards())


async def enrol(tx: Transaction, guild_id: int, user: User) -> Player:
    return await players.enrol(tx, Member(Server(guild_id), user.id, user.json()["username"]))


async def arrange_match(db: Database, channel: Channel, users: ByColor[User], terms: Terms) -> MatchRecord:
    """As if its challenge had just been accepted: even its start message is owed."""
    async with db.transaction() as tx:
        pair = ByColor(*[await enrol(tx, channel.guild_id, user) for user in users.both])
        venue = Venue(Server(channel.guild_id), channel.id, None)
        return await new_matches.create(tx, club_of(db), pair, terms, venue, thread=False)


async def begin_match(
    db: Database, channel: Channel, users: ByColor[User], terms: Terms, *, dice_seed: int | None = None
) -> MatchRecord:
    """Its first board counts as not yet posted. The same `dice_seed` gives the same rolls, in any channel."""
    record = await arrange_match(db, channel, users, terms)
    if dice_seed is not None:
        async with db.transaction() as tx:
            seed = dice_seed.to_bytes(SEED_BYTES).hex()
            await tx.execute("UPDATE matches SET seed = ? WHERE id = ?", seed, record.id)
    return await matches.begin(club_of(db), record, message_id=channel.id if dice_seed is None else 1)


async def seed_match(
    db: Database, channel: Channel, users: ByColor[User], rng: random.Random, *, plays: int, may_finish: bool = False
) -> MatchRecord:
    """A rated one-point match, after that many plays or fewer. Its latest board counts as not yet posted."""
    club, record = club_of(db), await begin_match(db, channel, users, Terms())
    async with db.transaction() as tx:
        for _ in range(plays):
            state = record.state
            # With several checkers left on both sides, no run of forced plays is likely to end the game.
            if state.is_over or (not may_finish and max(state.position.mine[0], state.position.theirs[0]) > 4):
                break
            assert state.dice
            move = Move(state.on_roll, state.dice, plausible_play(state.position, state.dice, rng).steps)
            record = await matches.advance(tx, club, record, move)
    return record
