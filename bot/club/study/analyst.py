"""Background analysis: it works through whatever the stored matches have not had yet."""

import logging
from contextlib import suppress

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import analysis
from bot.coach.errors import CoachError
from bot.model.errors import StoreError
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.store.tables import due

logger = logging.getLogger(__name__)

_REST_SECONDS = 600


class Analyst:
    def __init__(self, club: Club, *, enabled: bool) -> None:
        self._club = club
        self._enabled = enabled
        self._is_working = False
        self._has_news = False
        self._resting_until: dict[int, float] = {}

    async def follow(self, record: MatchRecord) -> None:
        """After a change to that match. A stranger's is analysed once it is over, on a player's own ration."""
        if not record.home.serves_strangers:
            await self.catch_up()
        elif record.state.is_over and (player := next((each for each in record.players.both if each.user_id), None)):
            assert player.user_id
            asker = Member(record.home, player.user_id, player.name)
            with suppress(CoachError, StoreError, Refusal):  # A review does whatever is left.
                while self._can_work and await analysis.analyse_batch(self._club, record.id, asker):
                    pass

    async def catch_up(self) -> None:
        """Returns when nothing is left, or at once if an earlier call is still at work."""
        self._has_news = True
        if self._is_working:
            return
        self._is_working = True
        try:
            while self._has_news and self._can_work:
                self._has_news = False
                await self._round()
        finally:
            self._is_working = False

    def start(self) -> None:
        self._enabled = True

    def stop(self) -> None:
        self._enabled = False

    @property
    def _can_work(self) -> bool:
        return self._enabled and not self._club.coach.unavailable

    async def _round(self) -> None:
        now = self._club.now()
        self._resting_until = {key: until for key, until in self._resting_until.items() if until > now}
        for match_id in await due.analysis(self._club.db, self._club.shards):
            if match_id in self._resting_until or not self._can_work:
                continue
            try:
                if await analysis.analyse_batch(self._club, match_id, None):
                    self._has_news = True
            except Exception as error:
                is_fault = not isinstance(error, CoachError | StoreError)
                logger.warning("match %d: analysis is put off: %s", match_id, error, exc_info=is_fault)
                self._resting_until[match_id] = now + _REST_SECONDS
