"""Importing a club's results from a file, and undoing that."""

import asyncio
from dataclasses import dataclass

import discord

from bot.chat.commands.callers import answers, caller
from bot.chat.commands.club.admin import GROUP, require_manager
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.guests import imports as messages
from bot.chat.transport.reply import Reply
from bot.club import house_rules
from bot.club.context import Club
from bot.club.importing import planning, previews, reading
from bot.club.importing.importer import Importer
from bot.club.importing.previews import Choice
from bot.club.questions import Unanswered, WhichSpelling
from bot.sheets.errors import check_size
from engine.text import say


@dataclass(frozen=True)
class ImportCommands:
    club: Club
    owed: OwedWork
    importer: Importer

    @slash("import", say("Bring in your club's past results from a spreadsheet, or undo that"), group=GROUP, heavy=True)
    @describe(file=say("CSV or .xlsx, with a date, a winner and a loser in each row. Leave it out to undo one"))
    async def bring_in(self, reply: Reply, file: discord.Attachment | None = None) -> None:
        require_manager(reply)
        club, given = self.club, answers(reply)
        if not file:
            await reply.whisper(messages.listing(await self.importer.made_in(reply.guild_id)))
            return
        check_size(file.size)
        today = await house_rules.today(club, reply.guild_id)
        sheet = await reading.read(await reply.requests.by_token(file.read), today, given)
        plan = await planning.plan(club, caller(reply), sheet)
        preview = await previews.of(club, plan, sheet, given)
        if not given.has(preview):
            most_bytes = reply.interaction.filesize_limit
            for post in await asyncio.to_thread(
                messages.lists_before, preview, plan.faults, most_bytes, await reply.private_language()
            ):
                await reply.whisper(post)
        if not plan.results:
            await reply.whisper(messages.nothing_new(preview))
            return
        if (choice := given.to(preview)) is Choice.RESPELL:
            raise Unanswered(WhichSpelling(sheet.spellings))
        made = await self.importer.write(plan, reply.channel_id, links_members=choice is Choice.IMPORT_AND_LINK)
        self.owed.post_soon()
        rules = await house_rules.of_server(club, reply.guild_id)
        await reply.conclude(messages.done(made, rates_reports=rules.rates_reports))

    @button(routes.UNDO_IMPORT)
    async def undo(self, reply: Reply, import_id: int) -> None:
        require_manager(reply)
        made = await self.importer.undo(reply.guild_id, import_id, answers(reply))
        self.owed.post_soon()
        await reply.conclude(messages.undone(made))
