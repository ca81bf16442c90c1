"""One member in one place: what they can read there, and what they can do."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
import simcord

from bot.demo.commands import command_line, suggestions
from bot.demo.commands.catalogue import Choice, Command, Option, commands_named
from bot.demo.errors import PageRefusal
from bot.demo.live import Live

_LONGEST_MESSAGE = 2000
_GONE = "That button had just gone, so your tap did not count."


@dataclass(frozen=True)
class Visit:
    live: Live
    member: simcord.MemberActor
    place: simcord.ChannelHandle

    @property
    def is_direct(self) -> bool:
        return self.place.guild is None

    @property
    def messages(self) -> list[discord.Message]:
        return self.live.history(self.place, self.member)

    @property
    def commands(self) -> list[Command]:
        return commands_named(self.live.stage, self._here("available_commands")())

    async def send(self, line: str, upload: command_line.Upload | None = None) -> None:
        """A command if it starts with a slash, and else a remark."""
        if not 0 < len(line.strip()) <= _LONGEST_MESSAGE:
            raise PageRefusal(f"A message has from 1 to {_LONGEST_MESSAGE:,} characters.")
        if line.lstrip().startswith("/"):
            command, options = command_line.read(line, self.commands, upload)
            await self.live.perform(partial(self._here("slash"), command.name, **options))
        else:
            say = self.member.send_dm if self.is_direct else partial(self.member.send, self.place)
            await self.live.perform(partial(say, line.strip()))

    async def press(self, message_id: int, custom_id: str, value: str | None = None) -> None:
        """A button, or with `value` a menu's option."""
        if not (message := discord.utils.get(self.messages, id=message_id)):
            raise PageRefusal(_GONE)
        actor = self.member.user if self.is_direct else self.member
        press: Callable[..., Awaitable[object]] = (
            partial(actor.click, message) if value is None else partial(actor.select, message, [value])
        )
        try:
            await self.live.perform(partial(press, custom_id=custom_id))
        except (simcord.SetupError, simcord.BackendError):
            raise PageRefusal(_GONE) from None

    async def suggest(self, line: str) -> suggestions.Offer:
        return await suggestions.suggest(line, self.commands, self._ask_bot)

    async def _ask_bot(self, command: Command, option: Option, typed: str) -> list[Choice]:
        found = await self.live.ask(partial(self._here("autocomplete"), command.name, option.name, typed))
        return [Choice(each["value"], str(each["value"]), each["name"]) for each in found]

    def _here(self, verb: str) -> Callable[..., Any]:
        """simcord's user has the same verbs for direct messages as its member has for a given channel."""
        return getattr(self.member.user, verb) if self.is_direct else partial(getattr(self.member, verb), self.place)


def places_of(live: Live, member: simcord.MemberActor) -> list[simcord.ChannelHandle]:
    """The channel, its threads, and their direct messages with the bot once there are any."""
    direct = member.user.dm_channel
    return [*live.stage.places, *[direct] * bool(live.history(direct, member))]
