"""An organiser's buttons on a tournament's message: its settings before the start, and a pause after it."""

from dataclasses import dataclass

from bot.chat.commands.callers import answers, require_organiser
from bot.chat.commands.events.overview_updates import OverviewUpdates
from bot.chat.commands.handlers import button
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.messages import routes
from bot.chat.messages.events import calls
from bot.chat.messages.events import settings as messages
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.tournaments import breaks, organising, settings
from bot.model.tournaments import Stage, Tournament


@dataclass(frozen=True)
class AdjustingCommands:
    club: Club
    updates: OverviewUpdates
    redrawer: Redrawer

    @button(routes.SETTINGS)
    async def open_settings(self, reply: Reply, tournament_id: int) -> None:
        await reply.whisper(messages.post(await self._unstarted(reply, tournament_id), self.club.now()))

    @button(routes.SETTINGS_NEAR)
    async def turn_page(self, reply: Reply, tournament_id: int, setting: int) -> None:
        await reply.edit(messages.post(await self._unstarted(reply, tournament_id), self.club.now(), setting))

    @button(routes.SETTING)
    async def change(self, reply: Reply, tournament_id: int, setting: int, value: int) -> None:
        require_organiser(reply)
        event = await settings.change(self.club, reply.guild_id, tournament_id, setting, value)
        await reply.edit(messages.post(event, self.club.now(), setting))
        await self.updates.show(None, tournament_id)

    @button(routes.TAKE_BREAK)
    async def take_break(self, reply: Reply, tournament_id: int) -> None:
        require_organiser(reply)
        event = await breaks.change(self.club, reply.guild_id, tournament_id, answers(reply))
        await reply.send(calls.break_changed(event, self.club.now()))
        await self.updates.show(None, tournament_id)
        await self.redrawer.job.run()

    async def _unstarted(self, reply: Reply, tournament_id: int) -> Tournament:
        require_organiser(reply)
        event = await organising.load(self.club.db, reply.guild_id, tournament_id)
        organising.check_stage(event, Stage.SIGN_UP)
        return event
