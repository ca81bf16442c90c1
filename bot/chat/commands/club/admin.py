"""Commands for those who manage the server."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.commands.callers import caller, server_permissions
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import Group, slash, suggests
from bot.chat.commands.options import Number, language_choices
from bot.chat.commands.times import zones
from bot.chat.commands.times.typed_times import typed_zone
from bot.chat.commands.venues import check_can_post, here
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages.club import admin as messages
from bot.chat.transport.failures import DISCORD_ERRORS, UPLOADS_LIMITED
from bot.chat.transport.members import Members
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.servers import records
from bot.club.servers.languages import Languages
from bot.club.study import daily
from bot.club.tournaments import champions
from bot.language.spoken import code_for
from bot.model.servers import Rules
from engine.text import Language, Typed, plural, say, say_as

_LONGEST_WAIT_SECONDS = 60
GROUP = Group("admin", say("Manage backgammon in this server"), discord.Permissions(manage_guild=True))


class _PlayableChannel(app_commands.Transformer):
    """discord.ForumChannel would add media channels, which Discord's OpenAPI file does not allow in a command."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value


@dataclass(frozen=True)
class AdminCommands:
    club: Club
    owed: OwedWork
    members: Members
    languages: Languages

    @slash(
        "export",
        say("Get results, ratings and tournaments as CSV and .xlsx, and the matches as a zip"),
        group=GROUP,
        heavy=True,
    )
    @describe(
        batch=plural(
            "In a large club: which {count} match, with no spreadsheets after the first",
            "In a large club: which {count} matches, with no spreadsheets after the first",
            records.MATCHES_A_BATCH,
        )
    )
    async def export(self, reply: Reply, batch: Number = 1) -> None:
        require_manager(reply)
        club, guild_id, most_bytes = self.club, reply.guild_id, reply.interaction.filesize_limit
        match_ids, has_more = await records.batch_of(club, guild_id, batch)
        sheets = [records.spreadsheets(club, guild_id, most_bytes)] if batch == 1 else []
        await reply.whisper(messages.EXPORT_BEGINS)
        for files in (*sheets, records.match_files(club, match_ids, batch, most_bytes)):
            async for file in files:
                await _hand_over(reply, *file)
        await reply.whisper(
            say("For the later matches, use {command}.", command=Typed(f"/admin export batch:{batch + 1}"))
            if has_more
            else say("That is all.")
        )

    @slash("threads", say("Choose whether every match gets a thread of its own"), group=GROUP)
    @describe(always=say("On: always a thread. Off: only when asked, or when the channel is taken"))
    async def threads(self, reply: Reply, always: bool) -> None:
        require_manager(reply)
        rules = await house_rules.change_rules(self.club, reply.guild_id, partial(replace, always_threads=always))
        await reply.whisper(messages.rules_text(rules))

    @slash("results", say("Choose whether matches reported with /result count for ratings"), group=GROUP)
    @describe(rated=say("Off until you turn it on, since I cannot check that they were played"))
    async def results(self, reply: Reply, rated: bool) -> None:
        require_manager(reply)
        rules = await house_rules.change_rules(self.club, reply.guild_id, partial(replace, rates_reports=rated))
        await reply.whisper(messages.reports_text(rules))

    @slash("champion", say("Choose a role that moves to each tournament's winner"), group=GROUP)
    @describe(role=say("Which role; leave this out to have none"))
    async def champion(self, reply: Reply, role: discord.Role | None = None) -> None:
        require_manager(reply)
        if role:
            _check_may_give(reply, role)
        role_id = role.id if role else None
        can_move = role_id is not None and self.members.can_assign(reply.guild_id, role_id)
        await champions.choose(self.club, caller(reply), role_id, is_told=not can_move)
        await reply.whisper(messages.champion_role_text(role_id, can_move=can_move))

    @slash("timezone", say("Choose the time zone in which typed times are read"), group=GROUP)
    # Translators: Europe/Berlin is a time zone's name. You may give another, but in English: Europe/Athens.
    @describe(zone=say("Type a large city or your country, and choose one like Europe/Berlin"))
    async def timezone(self, reply: Reply, zone: app_commands.Range[str, 1, 60]) -> None:
        require_manager(reply)
        change = partial(replace, time_zone=typed_zone(reply, zone))
        rules = await house_rules.change_rules(self.club, reply.guild_id, change)
        await reply.whisper(messages.time_zone_text(rules, self.club.now()))

    @slash("language", say("Choose the language of public posts in this server"), group=GROUP)
    @describe(language=say("Private replies follow each member's own language"))
    @choices(language=language_choices(say("As the server is set in Discord")))
    async def language(self, reply: Reply, language: str) -> None:
        require_manager(reply)
        await self.languages.choose_for_server(reply.guild_id, code_for(language))
        await reply.whisper(messages.language_text(await reply.public_language()))

    @suggests("zone", "admin timezone")
    async def suggest_zones(
        self, _interaction: discord.Interaction[Any], typed: str, language: Language
    ) -> dict[str, str]:
        return zones.regions_like(typed, language)

    @slash("channels", say("Restrict play to chosen channels and their threads"), group=GROUP)
    @describe(action=say("How to change the list"), channel=say("Which channel (default: this one)"))
    @choices(
        action={
            "add": say_as("a list of channels", "add"),
            "remove": say_as("a list of channels", "remove"),
            "allow everywhere": say_as("a list of channels", "allow everywhere"),
            "show": say_as("a list of channels", "show"),
        }
    )
    async def channels(
        self,
        reply: Reply,
        action: Literal["add", "remove", "allow everywhere", "show"],
        channel: app_commands.Transform[app_commands.AppCommandChannel, _PlayableChannel] | None = None,
    ) -> None:
        require_manager(reply)
        chosen = {channel.id if channel else here(reply).parent_id or reply.channel_id}

        def change(old: Rules) -> Rules:
            lists = {"add": old.channels | chosen, "remove": old.channels - chosen, "show": old.channels}
            return replace(old, channels=lists.get(action, frozenset()))

        await reply.whisper(messages.rules_text(await house_rules.change_rules(self.club, reply.guild_id, change)))

    @slash("puzzle", say("Choose the channel for the daily puzzle, or turn it off"), group=GROUP)
    @describe(
        channel=say("Where to post it (default: here)"),
        hour=say("When, in UTC unless it is local"),
        off=say("Stop after the present puzzle"),
        local=say("Whether the hour is in this server's time zone"),
    )
    async def puzzle(
        self,
        reply: Reply,
        channel: discord.TextChannel | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        off: bool = False,
        local: bool | None = None,
    ) -> None:
        require_manager(reply)
        if not off:
            await check_can_post(reply, channel)
        channel_id = None if off else channel.id if channel else reply.channel_id
        schedule = await daily.choose(self.club, reply.guild_id, channel_id, hour, local)
        self.owed.post_soon()
        await reply.whisper(messages.puzzle_schedule(schedule, self.club.now()))


def require_manager(reply: Reply) -> None:
    """Discord hides these commands by default, but a server can override that."""
    if not server_permissions(reply).manage_guild:
        raise Refusal(say("That needs the Manage Server permission."))


async def _hand_over(reply: Reply, name: str, content: bytes) -> None:
    """Nothing else waits for an export, so it sits out the longer rate limits too."""
    post = Post(Typed(name), file=(name, content))
    if len(content) > reply.interaction.filesize_limit:
        post = Post(
            say("`{file}` is too large for this server's uploads. The CSV files hold all that it does.", file=name)
        )
    try:
        try:
            await reply.whisper(post)
        except discord.RateLimited as limit:
            await asyncio.sleep(min(limit.retry_after, _LONGEST_WAIT_SECONDS))
            await reply.whisper(post)
    except DISCORD_ERRORS as error:
        if getattr(error, "code", None) == UPLOADS_LIMITED:
            raise
        reason = say("Discord did not take `{file}`, so the export is incomplete. Try again later.", file=name)
        raise Refusal(reason) from error


def _check_may_give(reply: Reply, role: discord.Role) -> None:
    """Or the bot would hand out a role for someone who may not, to anyone who can arrange to win."""
    if role.is_default() or role.managed or role.permissions.value & discord.Permissions.elevated().value:
        raise Refusal(
            say("Choose an ordinary role: not @everyone, not an app's own, and not one with a moderator's powers.")
        )
    member = reply.interaction.user
    outranks = member.id == role.guild.owner_id or (isinstance(member, discord.Member) and member.top_role > role)
    if not (server_permissions(reply).manage_roles and outranks):
        raise Refusal(say("Choose a role that you could give yourself: that needs Manage Roles, and a role above it."))
