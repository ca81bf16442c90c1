"""Showing what a member has just changed in a tournament."""

from dataclasses import dataclass

from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.tournament_publisher import TournamentPublisher
from bot.chat.transport.reply import Reply
from engine.text import Text


@dataclass(frozen=True)
class OverviewUpdates:
    owed: OwedWork
    publisher: TournamentPublisher

    async def show(self, reply: Reply | None, tournament_id: int, confirmation: Text | None = None) -> None:
        """A button on the overview itself is answered by its redrawing, and anything else by `confirmation`."""
        if reply and confirmation:
            await reply.close_prompt(confirmation)
        await self.publisher.publish(tournament_id, reply)
        self.owed.post_soon()
        if reply and confirmation:
            await reply.confirm(confirmation)
