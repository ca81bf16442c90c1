"""From a command or a button to a committed action and its board."""

from collections.abc import Callable

from bot.chat.clicks import Handler
from bot.chat.reply import Reply
from bot.club import matches, seats
from bot.club.seats import Seat
from engine.actions import Action
from engine.color import Color


async def seat_here(reply: Reply) -> Seat:
    return await seats.in_channel(reply.club, reply.member, reply.channel_id)


async def seat_at(reply: Reply, match_id: int, seq: int) -> Seat:
    return await seats.at(reply.club, reply.member, match_id, seq)


async def perform(reply: Reply, seat: Seat, action: Action) -> None:
    await matches.act(reply.club, seat.record, action)
    await reply.close_prompt("Done.")
    await reply.bot.publisher.publish(seat.record.id, reply)


def button_for(action: Callable[[Color], Action]) -> Handler:
    """The handler of a button whose action needs nothing but the side that pressed it."""

    async def handler(reply: Reply, match_id: int, seq: int) -> None:
        seat = await seat_at(reply, match_id, seq)
        await perform(reply, seat, action(seat.color))

    return handler
