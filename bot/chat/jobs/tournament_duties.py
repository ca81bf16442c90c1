"""What falls due in tournaments: starts, end dates, reminders and the champion's role."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.chat.jobs.backlog import Backlog, DatabaseBacklog
from bot.chat.jobs.roster import Roster
from bot.chat.jobs.uptime import Uptime
from bot.chat.messages.events import calls
from bot.chat.transport.failures import if_possible
from bot.chat.transport.members import Members
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.tournaments import champions, leagues, organising, reminders, sign_up
from bot.club.tournaments.champions import Handover
from bot.club.tournaments.reminders import Reminder
from bot.model.tournaments import Call


class TournamentDuties:
    def __init__(
        self, club: Club, sender: Sender, members: Members, roster: Roster, uptime: Uptime, tasks: Tasks
    ) -> None:
        self._club = club
        self._sender = sender
        self._members = members
        self._roster = roster
        self._uptime = uptime
        now = club.now
        self.dates = (
            DatabaseBacklog("starting tournament", self._to_start, partial(sign_up.end, club), tasks, now),
            DatabaseBacklog("closing tournament", self._to_close, partial(leagues.close, club), tasks, now),
        )
        self.calls = (
            Backlog("reminding the players of tournament", partial(reminders.owed, club), self._remind, tasks, now),
            Backlog("closing", partial(reminders.calls_over, club), self._close, tasks, now),
        )
        self.handovers = Backlog("moving the champion's role in server", self._to_crown, self._hand_over, tasks, now)

    async def _to_start(self) -> list[int]:
        """Not while the API is down: nobody could play, and after a long outage they will have gone."""
        return [] if self._uptime.is_api_down else await sign_up.over(self._club)

    async def _to_close(self) -> list[int]:
        return [] if self._uptime.is_api_down else await leagues.past_their_end(self._club)

    async def _to_crown(self) -> Iterable[int]:
        return filter(self._uptime.serves, await champions.owed(self._club))

    async def _remind(self, tournament_id: int) -> None:
        if owed := await self._without_leavers(tournament_id):
            place, message_ids = owed.tournament.venue.place, []
            with if_possible(f"tournament {tournament_id}: a reminder"):
                for post in calls.reminder(owed):
                    message_ids.append(await self._sender.announce(place, post))
            await reminders.given(self._club, owed.tournament, message_ids)

    async def _without_leavers(self, tournament_id: int) -> Reminder | None:
        """A call to check in cannot wait for that, and leaves out whoever has gone in any case."""
        owed = await reminders.if_owed(self._club, tournament_id)
        if not owed or owed.tournament.is_checking_in:
            return owed
        gone = await self._roster.withdraw_leavers(owed.tournament.venue.home_id, owed.players)
        owed = await reminders.if_owed(self._club, tournament_id)  # That took a while, and may have changed it.
        return owed and replace(owed, players=[each for each in owed.players if each not in gone])

    async def _close(self, call: Call) -> None:
        event = await organising.load(self._club.db, call.home_id, call.tournament_id)
        with if_possible(f"tournament {event.id}: closing a call"):
            await self._sender.edit(
                event.venue.home.place(call.channel_id), call.message_id, calls.call_over(call, event)
            )
        await reminders.call_closed(self._club, call)

    async def _hand_over(self, guild_id: int) -> None:
        if not (handover := await champions.if_owed(self._club, guild_id)):
            return
        was_moved = await self._move_role(handover)
        if not (was_moved or handover.role.is_told):
            with if_possible(f"server {guild_id}: saying that the champion's role cannot be moved"):
                await self._sender.announce(handover.tournament.venue.place, calls.role_not_moved(handover))
        await champions.settle(self._club, handover, was_moved=was_moved)

    async def _move_role(self, handover: Handover) -> bool:
        role, winner = handover.role, handover.winner
        if not self._members.can_assign(role.home_id, role.role_id):
            return False
        try:
            for player in dict.fromkeys((handover.holder, winner)):
                if player and player.user_id:
                    await self._members.assign(role.home_id, player.user_id, role.role_id, wanted=player == winner)
        except discord.Forbidden:
            return False
        return True
