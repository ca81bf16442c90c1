"""Routing buttons and menus to their handlers by custom id, so that they need no stored state."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.reply import answering
from bot.club.errors import Refusal

Handler = Callable[..., Awaitable[None]]
"""Takes a Reply and the route's numbers, and trusts none of them."""


@dataclass(frozen=True)
class Subject:
    """What one module adds to the bot."""

    commands: Sequence[app_commands.Command[Any, ..., None] | app_commands.Group]
    buttons: Mapping[str, Handler] = field(default_factory=dict)


async def dispatch(interaction: discord.Interaction[Any], handlers: Mapping[str, Handler]) -> None:
    data = cast("dict[str, Any]", interaction.data)
    name, *words = str(data["custom_id"]).split(":")
    words += data.get("values", [])
    async with answering(interaction) as reply:
        reply.refuse_if_stopping()
        reply.route_name = name
        try:
            handler, numbers = handlers[name], [int(word) for word in words]
            inspect.signature(handler).bind(reply, *numbers)
        except (KeyError, ValueError, TypeError):
            raise Refusal("That button no longer works. `/board` posts fresh ones.") from None
        await handler(reply, *numbers)
