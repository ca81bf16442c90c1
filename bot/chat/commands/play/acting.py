"""From a command or a button to a committed action and its board."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.commands.venues import missing_to_post
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages.play import prompts
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.play import matches
from bot.club.play.seats import Seat
from bot.club.study import advice
from bot.model.errors import StoreError
from engine.actions import Action


@dataclass(frozen=True)
class Acting:
    club: Club
    owed: OwedWork

    async def attempt(self, reply: Reply, seat: Seat, action: Action) -> None:
        """Perform it, unless the tutor has a warning to give first."""
        if loss := await advice.blunder_size(self.club, seat, action):
            await reply.whisper(prompts.tutor_warning(seat, action, loss))
        else:
            await self.perform(reply, seat, action)

    async def perform(self, reply: Reply, seat: Seat, action: Action) -> None:
        await matches.act(self.club, seat.record, action)
        await reply.close_prompt("Done.")
        with suppress(StoreError):  # The sweep posts it.
            await self.owed.follow(seat.record.id, reply)
        await reply.confirm("That is saved. The next board may take a moment.")
        if seat.record.pause and (missing := missing_to_post(reply)):
            await reply.whisper(
                f"I cannot post reminders here without {', '.join(missing)}, so this match's clock keeps pausing. "
                "Ask a server admin to restore that."
            )
