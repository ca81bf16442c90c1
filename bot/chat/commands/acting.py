"""From a command or a button to a committed action and its board."""

from collections.abc import Callable
from contextlib import suppress

from discord import ButtonStyle

from bot.chat.clicks import Handler
from bot.chat.messages.controls import route_of
from bot.chat.post import Button, Post
from bot.chat.reply import Reply
from bot.chat.venues import missing_to_post
from bot.club.errors import Refusal
from bot.club.play import matches, seats
from bot.club.play.seats import Seat
from bot.club.study import advice
from bot.model.errors import StoreError
from engine.actions import Action
from engine.color import Color

_INSISTING = "!"
"""Ends the route of a button that goes ahead after the tutor's warning."""


async def seat_here(reply: Reply) -> Seat:
    return await seats.in_channel(reply.club, reply.member, reply.channel_id)


async def seat_at(reply: Reply, match_id: int, seq: int) -> Seat:
    seat = await seats.at(reply.club, reply.member, match_id, seq)
    if seat.record.where != reply.channel_id:
        raise Refusal(f"That match has moved to <#{seat.record.where}>. Play it there.")
    return seat


async def perform(reply: Reply, seat: Seat, action: Action) -> None:
    if not reply.route_name.endswith(_INSISTING) and (loss := await advice.blunder_size(reply.club, seat, action)):
        await reply.whisper(_warning(seat, action, loss))
        return
    await matches.act(reply.club, seat.record, action)
    await reply.close_prompt("Done.")
    with suppress(StoreError):  # The sweep posts it.
        await reply.bot.follow(seat.record.id, reply)
    await reply.confirm("That is saved. The next board may take a moment.")
    if seat.record.pause and (missing := missing_to_post(reply)):
        await reply.whisper(
            f"I cannot post reminders here without {', '.join(missing)}, so this match's clock keeps pausing. "
            "Ask a server admin to restore that."
        )


def button_for(action: Callable[[Color], Action]) -> Handler:
    """The handler of a button whose action needs nothing but the side that pressed it."""

    async def handler(reply: Reply, match_id: int, seq: int) -> None:
        seat = await seat_at(reply, match_id, seq)
        await perform(reply, seat, action(seat.color))

    return handler


def tutored(buttons: dict[str, Handler]) -> dict[str, Handler]:
    """The buttons that the tutor may interrupt, each with its twin that insists."""
    return buttons | {name + _INSISTING: handler for name, handler in buttons.items()}


def _warning(seat: Seat, action: Action, loss: float) -> Post:
    name, *numbers = route_of(seat.record, action)
    buttons = [
        Button("Think again", ("dismiss",), ButtonStyle.primary),
        Button("Hint", ("hint", seat.record.id, seat.record.seq)),
        Button("Go ahead", (f"{name}{_INSISTING}", *numbers)),
    ]
    return Post(
        f"🎓 That looks like a blunder: it gives up {loss:.2f} in equity. Nothing is played yet.", rows=[buttons]
    )
