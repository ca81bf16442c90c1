"""Making a challenge's message say what became of it."""

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages import routes
from bot.chat.messages.play import challenge as messages
from bot.chat.transport.failures import if_possible
from bot.chat.transport.history import History
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import challenges, matches
from bot.model.challenges import Challenge


class OfferCloser:
    def __init__(self, club: Club, sender: Sender, history: History, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._history = history
        self.backlog = Backlog("closing challenge", self._close, tasks, club.now)

    async def close_all(self) -> None:
        self.backlog.start_all(await challenges.ended(self._club))

    async def _close(self, challenge_id: int) -> None:
        if not (challenge := await challenges.with_fate(self._club, challenge_id)):
            return
        record = await matches.load(self._club.db, challenge.match_id) if challenge.match_id else None
        for message_id in await self._messages_of(challenge):
            with if_possible(f"closing challenge {challenge_id}"):
                await self._sender.edit(challenge.venue.channel_id, message_id, messages.closed(challenge, record))
        await challenges.closed(self._club, challenge)

    async def _messages_of(self, challenge: Challenge) -> list[int]:
        """With none recorded, Discord may still have taken one, or more."""
        if challenge.message_id:
            return [challenge.message_id]
        accept = routes.ACCEPT_CHALLENGE(challenge.id)
        return [each.id for each in await self._history.recent(challenge.venue.channel_id) if accept in each.targets]
