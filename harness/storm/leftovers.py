"""What a storm left in the channels that should be there once, or not at all."""

from collections import defaultdict
from collections.abc import AsyncIterator

from bot.model.matches import MatchRecord
from bot.store.database import Reader
from engine.dice import commitment
from harness.audit.kinds import Problem
from harness.loopback.payloads import Channel, Message
from harness.loopback.world import World

KINDS = (
    STARTS := "second start messages left standing",
    OFFERS := "second offers left with buttons",
    THREADS := "doubled threads",
)


async def doubles(db: Reader, records: list[MatchRecord], discord: World) -> AsyncIterator[Problem]:
    """An extra that was deleted does not count, nor an offer that lost its buttons, nor a thread that was archived.

    Nor does any outside the bot's servers, where it cannot be looked for.
    """
    texts = [message.text for channel in _within_reach(discord) for message in channel.messages]
    for record in records:
        promise = commitment(record.seed)
        if (count := sum(promise in text for text in texts)) > 1:
            yield STARTS, f"match {record.id} has {count}"
    still_open = {row[0] for row in await db.rows("SELECT id FROM challenges WHERE fate IS NULL")}
    for challenge_id, messages in _offers(discord).items():
        live = sum(bool(each.controls) for each in messages)
        if len(messages) > 1 and live > (challenge_id in still_open):
            yield OFFERS, f"challenge {challenge_id} has buttons on {live} of its {len(messages)} messages"
    used = {record.channel_id for record in records}
    for channel in discord.channels.values():
        if channel.parent and not channel.is_archived and channel.id not in used:
            yield THREADS, f"no match is played in {channel.id}, {channel.name}"


def _within_reach(discord: World) -> list[Channel]:
    return [channel for channel in discord.channels.values() if channel.is_in_bots_server]


def _offers(discord: World) -> dict[int, list[Message]]:
    """For each challenge, the messages that have offered it and still exist, as they now stand."""
    ids = defaultdict(set)
    for channel in _within_reach(discord):
        for message in channel.history:
            for control in message.routed_to("accept-challenge"):
                ids[int(control["custom_id"].split(":")[1])].add(message.id)
    return {key: [discord.messages[each] for each in found if each in discord.messages] for key, found in ids.items()}
