"""Keeping each challenge's message true: what became of it, or that it still waits."""

from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages import routes
from bot.chat.messages.play import challenge as messages
from bot.chat.transport.failures import if_possible
from bot.chat.transport.history import History
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import computer, matches, offers
from bot.model.challenges import Challenge


class OfferPublisher:
    def __init__(self, club: Club, sender: Sender, history: History, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._history = history
        self.job = Backlog("redrawing challenge", partial(offers.due, club), self._publish, tasks, club.now)

    async def _publish(self, challenge_id: int) -> None:
        if challenge := await offers.latest(self._club, challenge_id):
            await (self._close(challenge) if challenge.fate else self._suggest(challenge))

    async def _suggest(self, challenge: Challenge) -> None:
        level = await computer.fitting_level(self._club, challenge.venue.home, challenge.challenger)
        if level and challenge.message_id:
            with if_possible(f"challenge {challenge.id}: suggesting the computer"):
                await self._sender.edit(challenge.place, challenge.message_id, messages.offer(challenge, (), level))
        await offers.shown(self._club, challenge.id, challenge.message_id, has_suggested=True)

    async def _close(self, challenge: Challenge) -> None:
        record = await matches.load(self._club.db, challenge.match_id) if challenge.match_id else None
        for message_id in await self._messages_of(challenge):
            with if_possible(f"closing challenge {challenge.id}"):
                await self._sender.edit(challenge.place, message_id, messages.closed(challenge, record))
        await offers.closed(self._club, challenge)

    async def _messages_of(self, challenge: Challenge) -> list[int]:
        """With none recorded, Discord may still have taken one, or more."""
        if challenge.message_id:
            return [challenge.message_id]
        if not challenge.place.takes_unprompted_posts:
            return []
        accept = routes.ACCEPT_CHALLENGE(challenge.id)
        return [each.id for each in await self._history.recent(challenge.venue.channel_id) if accept in each.targets]
