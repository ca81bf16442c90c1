"""What the bot could not say unprompted, and so says along with its answer to whatever comes next."""

from contextlib import suppress
from dataclasses import dataclass

from discord.utils import snowflake_time

from bot.chat.commands.callers import caller
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import errors
from bot.chat.timing import Timing
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Stale
from bot.club.play import seats, turn_alerts
from bot.model.errors import StoreError
from bot.model.matches import MatchRecord


@dataclass(frozen=True)
class Aftercare:
    club: Club
    owed: OwedWork
    timing: Timing

    async def answers(self, reply: Reply, refusal: Exception) -> bool:
        """Whether a board has been brought that says all that the refusal would. A typed command needs its words."""
        with suppress(StoreError):
            if reply.clicked and isinstance(refusal, Stale) and await self.bring_present_board(reply, refusal.record):
                return True
            await self.bring_owed_board(reply)
        return False

    async def bring_present_board(self, reply: Reply, record: MatchRecord) -> bool:
        """For an old button. Where the bot can only answer, its player may have no other way to ask."""
        if record.place.takes_unprompted_posts or not record.color_of(reply.interaction.user.id):
            return False
        if not record.is_owed and self._is_in_view(reply, record):
            return False
        await self.owed.follow(record.id, reply, again=not record.is_owed)
        return True

    async def bring_owed_board(self, reply: Reply) -> None:
        """One that a crash, or a failed post, has kept from a place that the sweep cannot reach."""
        member = caller(reply)
        if member.home.place(reply.channel_id).takes_unprompted_posts or self.owed.has_followed(reply):
            return
        if match_id := await seats.owed_in(self.club, member, reply.channel_id):
            await self.owed.follow(match_id, reply)

    async def tell_of_refused_alert(self, reply: Reply) -> None:
        user_id = reply.interaction.user.id
        with suppress(StoreError, *DISCORD_ERRORS):  # Then their next command does.
            if await turn_alerts.is_refusal_untold(self.club, user_id):
                await reply.whisper(errors.ALERTS_REFUSED)
                await turn_alerts.refusal_told(self.club, user_id)

    def _is_in_view(self, reply: Reply, record: MatchRecord) -> bool:
        """It was the board itself that was pressed, or a double tap's first half has only just brought it."""
        if not record.board_id:
            return False
        age = reply.interaction.created_at - snowflake_time(record.board_id)
        is_pressed = reply.clicked is not None and reply.clicked.id == record.board_id
        return is_pressed or age.total_seconds() < 3 * self.timing.double_tap_seconds
