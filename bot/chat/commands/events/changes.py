"""Showing what a member has just changed in a tournament."""

from dataclasses import dataclass

from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.tournament_publisher import TournamentPublisher
from bot.chat.jobs.tournament_duties import TournamentDuties
from bot.chat.transport.reply import Reply


@dataclass(frozen=True)
class Changes:
    owed: OwedWork
    publisher: TournamentPublisher
    duties: TournamentDuties

    async def show(self, reply: Reply | None, tournament_id: int, confirmation: str | None = None) -> None:
        """A button on the overview itself is answered by its redrawing, and anything else by `confirmation`."""
        if reply and confirmation:
            await reply.close_prompt(confirmation)
        await self.publisher.publish(tournament_id, reply)
        self.owed.post_soon()
        self.duties.reminders.start(tournament_id)
        await self.duties.close_calls()
        if reply and confirmation:
            await reply.confirm(confirmation)
