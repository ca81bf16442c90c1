"""What those who manage the server do about a match, a result or a member."""

from dataclasses import dataclass

import discord

from bot.chat.commands.callers import answers, caller, match_numbered, named
from bot.chat.commands.club.admin import GROUP, require_manager
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import slash
from bot.chat.commands.options import Number
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages.club import admin as messages
from bot.chat.messages.events import corrections
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures.outcomes import pairing_outcome_of
from bot.club.play import listings
from bot.club.servers import admin, exclusions
from engine.text import say


@dataclass(frozen=True)
class ModeratingCommands:
    club: Club
    owed: OwedWork

    @slash("abort", say("Call off a stuck match, with no result"), group=GROUP)
    @describe(match=say("Which match (default: the one in this channel, or else choose from a list)"))
    async def abort(self, reply: Reply, match: Number | None = None) -> None:
        require_manager(reply)
        club = self.club
        match = match or await listings.pick_in_progress(club, caller(reply), reply.channel_id, answers(reply))
        await admin.abort(club, record := await match_numbered(club, reply, match))
        await reply.whisper(messages.called_off(record, await pairing_outcome_of(club.db, record)))
        await self.owed.follow(record.id, reply)

    @slash("void", say("Strike out a result, or restore one; ratings and tables follow"), group=GROUP)
    @describe(match=say("Which match (default: choose from the latest)"))
    async def void(self, reply: Reply, match: Number | None = None) -> None:
        require_manager(reply)
        match = match or await listings.pick_result(self.club, caller(reply), answers(reply))
        voiding = await admin.void(self.club, await match_numbered(self.club, reply, match), answers(reply))
        await reply.send(corrections.voided(voiding))
        self.owed.post_soon()

    @slash("exclude", say("Bar a member from rated play and events, or lift that"), group=GROUP)
    @describe(member=say("Whom. For someone who has left the server, paste their user id"))
    async def exclude(self, reply: Reply, member: discord.User) -> None:
        require_manager(reply)
        if member.bot or member.system:
            raise Refusal(say("Only a member can be excluded. Apps never play rated matches."))
        verdict = await exclusions.decide(self.club, subject := named(reply, member), answers(reply))
        self.owed.post_soon()
        await reply.close_prompt(messages.exclusion_text(subject, verdict))
