"""One member in one place: what they can read there, and what they can do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
import simcord

from bot.demo.chats import Chat
from bot.demo.commands import command_line, suggestions
from bot.demo.commands.catalogue import Choice, Command, Commands, Option
from bot.demo.errors import PageRefusal
from bot.demo.live import Live
from bot.demo.stage import Room
from engine.text import Text, plural, say

_LONGEST_MESSAGE = 2000
_GONE = say("That button had just gone, so your tap did not count.")


@dataclass(frozen=True)
class Visit:
    live: Live
    member: simcord.MemberActor
    place: Room

    @property
    def messages(self) -> list[discord.Message]:
        return self.live.history(self.place, self.member)

    @property
    def commands(self) -> list[Command]:
        stage = self.live.stage
        names, locale = self._here("available_commands")(), stage.chats.locale_of(self.member.id)
        return Commands(stage, self.place, locale).named(names)

    async def send(self, line: str, upload: command_line.Upload | None = None) -> None:
        """A command if it starts with a slash, and else a remark."""
        if not 0 < len(line.strip()) <= _LONGEST_MESSAGE:
            raise PageRefusal(
                plural(
                    "A message has from 1 to {count} character.",
                    "A message has from 1 to {count} characters.",
                    _LONGEST_MESSAGE,
                )
            )
        if line.lstrip().startswith("/"):
            self._require_offered(line)
            command, options = command_line.read(line, self.commands, upload)
            await self.live.perform(partial(self._here("slash"), command.name, **options))
        else:
            await self.live.perform(partial(self._here("send"), line.strip()))

    async def press(self, message_id: int | None, custom_id: str, value: str | None = None) -> None:
        """A button, or with `value` a menu's option."""
        if not (message := discord.utils.get(self.messages, id=message_id)):
            raise PageRefusal(_GONE)
        verb, values = ("click", ()) if value is None else ("select", ([value],))
        press = self._here(verb) if isinstance(self.place, Chat) else getattr(self.member, verb)
        try:
            await self.live.perform(partial(press, message, *values, custom_id=custom_id))
        except (simcord.SetupError, simcord.BackendError):
            raise PageRefusal(_GONE) from None

    async def suggest(self, line: str) -> suggestions.Offer:
        if not (commands := self.commands):
            return suggestions.Offer(hint=self._no_commands())
        return await suggestions.suggest(line, commands, self._ask_bot)

    async def _ask_bot(self, command: Command, option: Option, typed: str) -> list[Choice]:
        found = await self.live.ask(partial(self._here("autocomplete"), command.name, option.name, typed))
        return [Choice(each["value"], str(each["value"]), each["name"]) for each in found]

    def _here(self, verb: str) -> Callable[..., Any]:
        """A chat has the same verbs for a given member as simcord's member has for a given channel."""
        if isinstance(self.place, Chat):
            return partial(getattr(self.place, verb), self.member)
        return partial(getattr(self.member, verb), self.place)

    def _require_offered(self, line: str) -> None:
        """Say why a command that the member has elsewhere is missing here."""
        if not (commands := self.commands):
            raise PageRefusal(self._no_commands())
        in_server = Visit(self.live, self.member, self.live.stage.channel).commands
        if not command_line.command_in(line, commands) and (found := command_line.command_in(line, in_server)):
            name = f"/{found[0].name}"
            raise PageRefusal(
                say("Discord does not offer {command} in this chat. Send it in the club's channel.", command=name)
            )

    def _no_commands(self) -> Text:
        # Translators: both are members' names. To view as someone is to play that member in the demo.
        return say(
            "{name} has not added the app, and so has no commands in this chat, only buttons. "
            "View as {installer} to send a command.",
            name=self.member.name,
            installer=self.live.stage.installer.name,
        )
