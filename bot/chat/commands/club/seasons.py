"""What those who manage the server decide about its rankings: seasons, ratings, and a standing leaderboard."""

from contextlib import suppress
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.chat.commands.callers import answers
from bot.chat.commands.club.admin import GROUP, require_manager
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import Time
from bot.chat.commands.times.typed_times import typed_time
from bot.chat.commands.venues import check_can_post, here
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.standings_publisher import StandingsPublisher
from bot.chat.jobs.roster import Roster
from bot.chat.messages import routes
from bot.chat.messages.club import admin as messages
from bot.chat.messages.club.leaderboard import live_table_gone
from bot.chat.messages.words import LONGEST_SEASON_NAME, one_line
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.standings import leaderboard, seasons
from bot.model.homes import Server
from bot.model.standings import SeasonPlan
from engine.rating import STARTS, RatingRules
from engine.text import say


@dataclass(frozen=True)
class SeasonCommands:
    club: Club
    publisher: StandingsPublisher
    sender: Sender
    roster: Roster
    owed: OwedWork

    @slash("season", say("Start a new season, where all ratings begin again, or name and date this one"), group=GROUP)
    @describe(
        name=say("What to call it"),
        # Translators: "it" is a season. The examples are typed: keep 12w, or write "12 weeks" in your language.
        ends=say("When it ends by itself: 12w, or 30 June 22:00"),
    )
    async def season(
        self,
        reply: Reply,
        name: app_commands.Range[str, 1, LONGEST_SEASON_NAME] = "",
        ends: Time | None = None,
    ) -> None:
        require_manager(reply)
        plan = SeasonPlan(one_line(name), await typed_time(self.club, reply, ends, is_end=True) if ends else None)
        if plan.ends_at:
            await check_can_post(reply, None)
        await seasons.propose(self.club, reply.guild_id, reply.interaction.id, plan)
        await reply.whisper(
            messages.ask_season(await seasons.present(self.club, reply.guild_id), plan, reply.interaction.id)
        )

    @button(routes.SEASON)
    async def start_unnamed(self, reply: Reply, number: int) -> None:
        await self.start(reply, number, 0)

    @button(routes.PLANNED_SEASON)
    async def start(self, reply: Reply, number: int, plan_id: int) -> None:
        require_manager(reply)
        ended, new = await seasons.start(self.club, reply.guild_id, number, plan_id, reply.channel_id)
        await reply.close_prompt(say("Done."))
        with suppress(*DISCORD_ERRORS):
            ended = await self.roster.check_champion(reply.guild_id, ended)
        await self.sender.send(here(reply).place, messages.season_turned(ended, new), reply)

    @button(routes.AMEND_SEASON)
    async def amend(self, reply: Reply, number: int, plan_id: int) -> None:
        require_manager(reply)
        season = await seasons.amend(self.club, reply.guild_id, number, plan_id, reply.channel_id)
        await reply.close_prompt(say("Done."))
        await reply.send(messages.season_amended(season))

    @slash("ratings", say("See or change where ratings start, and how fast a newcomer's moves"), group=GROUP)
    @describe(
        start=say("Everyone's first rating in a season ({rating} until you change it)", rating=RatingRules().start),
        ramp=say("Whether a newcomer's rating moves faster. Off: K is always 1"),
    )
    async def ratings(
        self,
        reply: Reply,
        start: app_commands.Range[int, STARTS[0], STARTS[-1]] | None = None,
        ramp: bool | None = None,
    ) -> None:
        require_manager(reply)
        changes = {key: value for key, value in (("start", start), ("has_ramp", ramp)) if value is not None}
        season = await seasons.change_rules(self.club, reply.guild_id, changes, answers(reply))
        self.owed.post_soon()
        await reply.conclude(messages.rating_rules_text(season.rules))

    @slash(
        "leaderboard", say("Place a leaderboard that keeps itself up to date, or take it down"), group=GROUP, heavy=True
    )
    @describe(channel=say("Where (default: here)"), off=say("Take it down"))
    async def place(self, reply: Reply, channel: discord.TextChannel | None = None, off: bool = False) -> None:
        require_manager(reply)
        if not off:
            await check_can_post(reply, channel)
        channel_id = None if off else channel.id if channel else reply.channel_id
        old = await leaderboard.place_live_table(self.club, reply.guild_id, channel_id, reply.interaction.id)
        self.publisher.live_tables.start(reply.guild_id)
        await reply.whisper(
            say("No leaderboard is on show.")
            if off
            else say("The leaderboard stands in {channel}. You may want to pin it.", channel=f"<#{channel_id}>")
        )
        if old and old.message_id:
            with suppress(*DISCORD_ERRORS):
                await self.sender.edit(
                    Server(reply.guild_id).place(old.channel_id), old.message_id, live_table_gone(channel_id)
                )
