"""Sending turn alerts by DM."""

import logging
from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages.club import games
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import DISCORD_ERRORS, DM_REFUSED, describe
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import turn_alerts
from bot.model.homes import Place

logger = logging.getLogger(__name__)


class AlertPublisher:
    def __init__(self, club: Club, sender: Sender, channels: Channels, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._channels = channels
        self.job = Backlog("alerting person", partial(turn_alerts.due, club), self._publish, tasks, club.now)

    async def _publish(self, person_id: int) -> None:
        if not (alert := await turn_alerts.take(self._club, person_id)):
            return
        post = games.alert(alert.waiting, self._club.now())
        try:
            dm = Place(await self._channels.open_dm(alert.user_id), languages=alert.languages)
            await self._sender.announce(dm, post)
        except DISCORD_ERRORS as error:
            logger.info("person %d: a turn alert was not sent (%s)", person_id, describe(error))
            is_refused = getattr(error, "code", None) in DM_REFUSED
            await (turn_alerts.refused if is_refused else turn_alerts.failed)(self._club, alert)
