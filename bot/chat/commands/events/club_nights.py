"""The buttons of a tournament over the board: calling a round, and giving a table its result."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller, is_organiser, require_organiser
from bot.chat.commands.events.overview_updates import OverviewUpdates
from bot.chat.commands.events.reporting import ReportingCommands
from bot.chat.commands.handlers import button
from bot.chat.messages import routes
from bot.chat.messages.events import nights as messages
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.guests import register
from bot.club.reporting.claims import Claim
from bot.club.tournaments import club_nights, organising


@dataclass(frozen=True)
class ClubNightCommands:
    club: Club
    updates: OverviewUpdates
    reporting: ReportingCommands

    @button(routes.CALL_ROUND)
    async def call_round(self, reply: Reply, tournament_id: int, number: int) -> None:
        require_organiser(reply)
        await club_nights.call_round(self.club, reply.guild_id, tournament_id, number)
        await self.updates.show(reply, tournament_id)

    @button(routes.OPEN_TABLES)
    async def open_tables(self, reply: Reply, tournament_id: int) -> None:
        await reply.whisper(await self._tables(reply, tournament_id, 0, messages.NO_SCORE))

    @button(routes.TABLES)
    async def redraw_tables(self, reply: Reply, tournament_id: int, page: int, score: int) -> None:
        await reply.edit(await self._tables(reply, tournament_id, page, score))

    @button(routes.TABLE_RESULT, heavy=True)
    async def give_result(
        self, reply: Reply, tournament_id: int, number: int, winner_id: int, loser_id: int, score: int
    ) -> None:
        winner, loser = [await register.numbered(self.club, reply.guild_id, each) for each in (winner_id, loser_id)]
        loser_score = score if score >= 0 else None
        claim = Claim(winner, loser, loser_score=loser_score, tournament_id=tournament_id, round=max(number, 1))
        await self.reporting.submit(reply, claim, messages.entered(winner))

    async def _tables(self, reply: Reply, tournament_id: int, page: int, score: int) -> Post:
        event = await organising.load(self.club.db, reply.guild_id, tournament_id)
        pairings = club_nights.to_report(event, caller(reply), is_organiser=is_organiser(reply))
        return messages.ask_winner(event, pairings, page, score)
