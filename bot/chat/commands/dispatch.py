"""From an interaction to its handler. Each is answered, and in time, however the handler fares."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial, wraps
from itertools import islice
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.commands.aftercare import Aftercare
from bot.chat.commands.asking import OpenQuestions, Work
from bot.chat.commands.describing import translatable
from bot.chat.commands.handlers import Click, Group, MemberMenu, Slash, Suggestions, handlers_of
from bot.chat.commands.registering import Portable
from bot.chat.jobs.pings import Presence
from bot.chat.messages import errors, routes
from bot.chat.timing import Timing
from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.failures import DISCORD_ERRORS, UPLOADS_LIMITED, describe, is_our_fault
from bot.chat.transport.history import targets_on
from bot.chat.transport.origins import OutsideServer, server_of
from bot.chat.transport.outgoing.fallbacks import Fallbacks
from bot.chat.transport.outgoing.readers import Readers
from bot.chat.transport.outgoing.wording import LONGEST_CHOICE
from bot.chat.transport.post import MENU_OPTIONS, Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.routing import Target
from bot.chat.transport.tasks import Tasks
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.model.errors import StoreError
from engine.text import Language, Text, Words, say

logger = logging.getLogger(__name__)

_TO_BE_FORGOTTEN = (routes.ASK_FORGET, routes.FORGET_ME, routes.DISMISS)
"""These work outside servers even once the host has turned that off."""

Handler = Callable[..., Awaitable[None]]
Suggester = Callable[[discord.Interaction[Any], str, Language], Awaitable[Mapping[str, str | int]]]


class Dispatcher:
    def __init__(
        self,
        client: discord.Client,
        requests: Requests,
        fallbacks: Fallbacks,
        readers: Readers,
        tasks: Tasks,
        throttle: Throttle,
        presence: Presence,
        questions: OpenQuestions,
        aftercare: Aftercare,
        timing: Timing,
        *,
        plays_anywhere: bool,
    ) -> None:
        self._requests = requests
        self._fallbacks = fallbacks
        self._readers = readers
        self._tasks = tasks
        self._throttle = throttle
        self._presence = presence
        self._questions = questions
        self._aftercare = aftercare
        self._timing = timing
        self._plays_anywhere = plays_anywhere
        self.portable: list[Portable] = []
        """The commands that need no server."""
        self._groups: dict[str, app_commands.Group] = {}
        self.buttons: dict[str, tuple[Click, Handler]] = {}
        """By their routes' names."""
        self.tree = app_commands.CommandTree(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._not_dispatched)

    def add(self, *subjects: object) -> None:
        """Serve every marked method of each."""
        commands: dict[str, app_commands.Command[Any, ..., None]] = {}
        for mark, method in (each for subject in (self._questions, *subjects) for each in handlers_of(subject)):
            match mark:
                case Slash(name, _, group):
                    command = commands[f"{group.name} {name}" if group else name] = self._command(mark, method)
                    (self._group(group) if group else self.tree).add_command(command)
                    self.portable += [command] * mark.is_anywhere
                case Suggestions(option, names):
                    for name in names:
                        commands[name].autocomplete(option)(self._as_choices(method))
                case MemberMenu(label):
                    self.tree.add_command(menu := self._member_menu(label, method))
                    self.portable.append(menu)
                case Click(route):
                    self.buttons[route.name] = mark, method

    async def click(self, interaction: discord.Interaction[Any]) -> None:
        data = cast("dict[str, Any]", interaction.data)
        async with self._answering(interaction) as reply:
            try:
                target = Target.read(":".join([data["custom_id"], *data.get("values", [])]))
                mark, handler = self.buttons[target.name]
                is_known = mark.route.fits(target)
            except (KeyError, ValueError):
                is_known = False
            if not is_known:
                raise Refusal(say("That button no longer works. `/board` posts fresh ones."))
            self._admit(interaction, is_heavy=mark.is_heavy, is_exempt=mark.route in _TO_BE_FORGOTTEN)
            reply.is_hasty = self._has_just_appeared(target, interaction)
            if reply.is_hasty and mark.route.commits:
                raise Refusal(errors.TOO_QUICK)
            await self._serve(reply, lambda each: handler(each, *target.numbers))

    def _has_just_appeared(self, target: Target, interaction: discord.Interaction[Any]) -> bool:
        """Both times are Discord's own, so neither a slow bot nor a restart changes the answer."""
        if not (message := interaction.message):
            return False
        age = interaction.created_at - (message.edited_at or message.created_at)
        # An edit that has taken the button away is no reason to ask for it to be pressed again.
        return abs(age.total_seconds()) < self._timing.double_tap_seconds and target in targets_on(message)

    def _command(self, mark: Slash, handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler, assigned=())  # discord.py reads the options from the handler's signature.
        async def callback(interaction: discord.Interaction[Any], /, **options: object) -> None:
            async with self._answering(interaction) as reply:
                self._admit(interaction, is_heavy=mark.is_heavy, needs_server=not mark.is_anywhere)
                await self._serve(reply, partial(handler, **options))
            await self._aftercare.tell_of_refused_alert(reply)

        return app_commands.Command(name=mark.name, description=translatable(mark.description), callback=callback)

    def _member_menu(self, label: Text, handler: Handler) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction[Any], user: discord.User) -> None:
            async with self._answering(interaction) as reply:
                self._admit(interaction, is_heavy=False)
                await handler(reply, user)

        return app_commands.ContextMenu(name=translatable(label), callback=callback)

    def _as_choices(self, suggest: Suggester) -> Callable[..., Any]:
        async def choices(interaction: discord.Interaction[Any], typed: object) -> list[app_commands.Choice[Any]]:
            language = await self._readers.in_private(interaction)
            found: Mapping[str, str | int] = {}
            with suppress(Refusal, StoreError):
                found = await suggest(interaction, "" if typed is None else str(typed), language)
            return [
                app_commands.Choice(name=label[:LONGEST_CHOICE], value=found[label])
                for label in islice(found, MENU_OPTIONS)
            ]

        return choices

    def _group(self, group: Group) -> app_commands.Group:
        if group.name not in self._groups:
            self._groups[group.name] = app_commands.Group(
                name=group.name, description=translatable(group.description), default_permissions=group.permissions
            )
            self.tree.add_command(self._groups[group.name])
        return self._groups[group.name]

    async def _serve(self, reply: Reply, work: Work) -> None:
        try:
            await self._questions.attempt(reply, work)
        except errors.REFUSALS as refusal:
            if not await self._aftercare.answers(reply, refusal):
                raise
        else:
            await self._aftercare.bring_owed_board(reply)

    def _admit(
        self,
        interaction: discord.Interaction[Any],
        *,
        is_heavy: bool,
        needs_server: bool = False,
        is_exempt: bool = False,
    ) -> None:
        if self._tasks.is_stopping:
            raise Refusal(
                say("I am shutting down, so nothing was changed. Try again when I am back; clocks wait for me.")
            )
        if not server_of(interaction) and not (self._plays_anywhere or is_exempt):
            raise Refusal(errors.SERVERS_ONLY)
        if not server_of(interaction) and needs_server:
            raise OutsideServer
        if is_heavy:
            self._throttle.spend(interaction.user.id)

    async def _not_dispatched(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
        """Handlers' errors are answered before they get here, so this sees only commands that never reached one."""
        logger.warning("a command could not be dispatched: %s", type(error).__name__)
        async with self._answering(interaction):
            raise Refusal(say("I could not read that command. Check its options, or reload Discord and try again."))

    @asynccontextmanager
    async def _answering(self, interaction: discord.Interaction[Any]) -> AsyncIterator[Reply]:
        """The one place where refusals and faults become private replies."""
        reply = Reply(interaction, self._requests, self._fallbacks, self._readers)
        self._presence.note(reply.channel_id, interaction.user.id)
        self._tasks.adopt_current()
        patience = self._timing.patience_seconds
        late = asyncio.get_running_loop().call_later(patience, lambda: self._tasks.start(reply.hold()))
        try:
            yield reply
            await reply.acknowledge(say("Done."))
        except Exception as error:
            with suppress(*DISCORD_ERRORS):
                await reply.whisper(_explain(error, reply.channel_id))
        finally:
            late.cancel()


def _explain(error: Exception, channel_id: int) -> Post | Words:
    if isinstance(error, errors.REFUSALS):
        return errors.refusal(error)
    if isinstance(error, OutsideServer):
        return errors.NEEDS_A_SERVER
    if isinstance(error, StoreError):
        logger.error("channel %d: the database failed: %s", channel_id, error)
        return errors.DATABASE_FAILED
    if isinstance(error, discord.HTTPException) and error.code == UPLOADS_LIMITED:
        return errors.UPLOADS_LIMITED
    if isinstance(error, DISCORD_ERRORS) and not is_our_fault(error):
        logger.warning("channel %d: a reply failed (%s)", channel_id, describe(error))
        return errors.DISCORD_FAILED
    logger.error("unexpected error in channel %d", channel_id, exc_info=error)
    return errors.UNEXPECTED
