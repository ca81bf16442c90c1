"""Taking a time, a day or a time zone, from a command's option. Where it could mean several, the member picks one."""

import asyncio
from datetime import date
from functools import partial

from bot.chat.commands.callers import answers
from bot.chat.commands.times import times, zones
from bot.chat.messages.club.choices import READ_IN_UTC
from bot.chat.transport.reply import Reply
from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.questions import WhichDay, WhichTime, WhichZone
from bot.club.time_zones import zone_of
from bot.model.servers import Rules
from engine.text import say

_FAR_FROM_UTC = "Asia/Tokyo"


async def typed_time(club: Club, reply: Reply, text: str, *, is_end: bool) -> float:
    zone, now = await house_rules.time_zone(club.db, reply.guild_id), club.now()
    read_in = partial(times.meanings, text, now, is_end=is_end, own=await reply.private_language())
    moments = await asyncio.to_thread(read_in, zone)
    question = WhichTime(text, is_end, str(zone), moments)
    if str(zone) == Rules().time_zone:
        elsewhere = await asyncio.to_thread(read_in, zone_of(_FAR_FROM_UTC))
        reply.afterword = reply.afterword if elsewhere == moments else READ_IN_UTC
    return answers(reply).among(question, moments)


async def typed_past_day(club: Club, reply: Reply, text: str) -> date | None:
    """None for today."""
    today = await house_rules.today(club, reply.guild_id)
    days = await asyncio.to_thread(times.days_past, text, today, await reply.private_language())
    day = answers(reply).among(WhichDay(text, days), days)
    return None if day == today else day


def typed_zone(reply: Reply, text: str) -> str:
    if not (keys := zones.regions_named(text)):
        raise Refusal(
            # Translators: the examples are typed. Give a country and a capital in your own language.
            say(
                "I do not know that time zone. Type your country or its capital, like `India` or `Berlin`, "
                "and choose from the list that appears."
            )
        )
    return answers(reply).among(WhichZone(keys), keys)
