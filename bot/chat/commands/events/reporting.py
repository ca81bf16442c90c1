"""Reporting a match that was played over the board or elsewhere."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.chat.commands.callers import answers, caller, is_organiser
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.naming import someone
from bot.chat.commands.options import GuestName, Number, Time
from bot.chat.commands.times.typed_times import typed_past_day
from bot.chat.commands.venues import here
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.report_publisher import ReportPublisher
from bot.chat.messages import routes
from bot.chat.messages.events import reports as messages
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.ping_limit import PingLimit
from bot.club.reporting import reports
from bot.club.reporting.claims import Claim
from bot.club.reporting.recording import Recorded
from bot.model.results import Report
from engine.match import MAX_LENGTH
from engine.text import (
    Text,
    say,
)


@dataclass(frozen=True)
class ReportingCommands:
    club: Club
    owed: OwedWork
    sender: Sender
    publisher: ReportPublisher
    ping_limit: PingLimit

    @slash("result", say("Report a match that was played over the board or elsewhere"), heavy=True)
    @describe(
        winner=say("Who won"),
        loser=say("Who lost"),
        # Translators: the length of the reported match.
        length=say("The points that it was played to (default: their fixture's, or else 1)"),
        loser_score=say("The loser's points"),
        # Translators: the option takes a tournament.
        tournament=say("Whose fixture it settles or corrects (default: I ask if it is unclear)"),
        # Translators: a yes-or-no option: the reported match belongs to no tournament.
        friendly=say("It settles no fixture"),
        # Translators: the examples must be ones that the bot can read in your language.
        date=say("When it was played: yesterday, Tuesday or 2 Nov (default: today)"),
        winning_guest=say("Who won, if they are not on Discord"),
        losing_guest=say("Who lost, if they are not on Discord"),
    )
    async def result(
        self,
        reply: Reply,
        winner: discord.User | None = None,
        loser: discord.User | None = None,
        length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
        loser_score: app_commands.Range[int, 0, MAX_LENGTH - 1] | None = None,
        tournament: Number | None = None,
        friendly: bool = False,
        date: Time | None = None,
        winning_guest: GuestName | None = None,
        losing_guest: GuestName | None = None,
    ) -> None:
        if any(each and (each.bot or each.system) for each in (winner, loser)):
            raise Refusal(say("Only a match between two people can be reported."))
        if not ((winner or winning_guest) and (loser or losing_guest)):
            raise Refusal(
                say(
                    "Name both players: `winner` and `loser`. "
                    "For someone who is not on Discord, use `winning_guest` or `losing_guest`."
                )
            )
        day = await typed_past_day(self.club, reply, date) if date else None
        won = await someone(self.club, reply, winner, winning_guest, may_add=True)
        lost = await someone(self.club, reply, loser, losing_guest, may_add=True)
        assert won and lost
        await self.submit(reply, Claim(won, lost, length, loser_score, tournament, friendly, day))

    async def submit(self, reply: Reply, claim: Claim, prompt_closed: Text | None = None) -> None:
        made = await reports.make(
            self.club, here(reply), caller(reply), claim, answers(reply), is_organiser=is_organiser(reply)
        )
        if prompt_closed:
            await reply.close_prompt(prompt_closed)
        post = messages.recorded(made, caller(reply)) if isinstance(made, Recorded) else messages.waiting(made)
        sent = await self.sender.send(here(reply).place, post, reply, after=reply.interaction.id)
        if isinstance(made, Recorded):
            self._note_agreement(made.report, reply)
            await reports.shown(self.club, made.results[0].match_id, sent.id)
        else:
            await reports.asked(self.club, made.submission.report.id, reply.channel_id, sent.id)
        self.owed.post_soon()
        await self.publisher.job.run()

    @button(routes.CONFIRM_RESULT)
    async def confirm(self, reply: Reply, report_id: int) -> None:
        done = await reports.confirm(
            self.club, here(reply), report_id, caller(reply), answers(reply), is_organiser=is_organiser(reply)
        )
        report, post = done.report, messages.recorded(done, caller(reply))
        self._note_agreement(report, reply)
        if reply.answers and report.message_id:  # The button that was pressed last is on a private question.
            await self.sender.edit(here(reply).place, report.message_id, post)
            await reports.shown(self.club, done.results[0].match_id, report.message_id)
        elif reply.clicked:
            await reply.edit(post)
            await reports.shown(self.club, done.results[0].match_id, reply.clicked.id)
        self.owed.post_soon()
        await self.publisher.job.run()

    @button(routes.REJECT_RESULT)
    async def reject(self, reply: Reply, report_id: int) -> None:
        report = await reports.reject(self.club, report_id, caller(reply), is_organiser=is_organiser(reply))
        if (user_id := caller(reply).user_id) == report.opponent.user_id:
            self.ping_limit.declined(report.reporter.user_id, by=user_id)
        await reply.edit(messages.rejected(report, caller(reply)))

    def _note_agreement(self, report: Report, reply: Reply) -> None:
        """An organiser's word is no answer from either player."""
        if caller(reply).user_id in (pair := (report.winner.user_id, report.loser.user_id)) and all(pair):
            self.ping_limit.agreed(*pair)
