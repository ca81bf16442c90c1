"""Taking the buttons off a reported result that was replaced, or has lapsed."""

from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages.events import reports as messages
from bot.chat.transport.failures import if_possible
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.reporting import reports
from bot.model.homes import Server


class ReportPublisher:
    def __init__(self, club: Club, sender: Sender, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self.job = Backlog("closing report", partial(reports.ended, club), self._close, tasks, club.now)

    async def _close(self, report_id: int) -> None:
        if not (report := await reports.latest(self._club, report_id)):
            return
        if report.channel_id and report.message_id:
            with if_possible(f"closing report {report.id}"):
                await self._sender.edit(
                    Server(report.home_id).place(report.channel_id), report.message_id, messages.ended(report)
                )
        await reports.closed(self._club, report.id)
