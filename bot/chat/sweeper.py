"""Work that falls due with nobody asking. It is found from stored state, so a restart loses none."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from bot.chat.messages import challenge as challenge_messages
from bot.club import challenges, computer, outbox

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 10


async def sweep(bot: BackgammonBot) -> None:
    """Requests to Discord run as tasks of their own, so that one slow channel delays no other."""
    bot.courier.forget_expired()
    for job in (_expire_challenges, _post_owed_boards, _play_computer_turns, _analyse):
        try:
            await job(bot)
        except Exception:
            logger.exception("%s failed, and will run again", job.__name__)


async def _expire_challenges(bot: BackgammonBot) -> None:
    for challenge in await challenges.expire(bot.club):
        if challenge.message_id:
            post = challenge_messages.closed(challenge, "It expired unanswered.")
            bot.tasks.start(bot.courier.edit(challenge.venue.channel_id, challenge.message_id, post))


async def _post_owed_boards(bot: BackgammonBot) -> None:
    for match_id in await outbox.owed(bot.club):
        if not bot.publisher.is_busy(match_id):
            bot.tasks.start(bot.follow(match_id))


async def _play_computer_turns(bot: BackgammonBot) -> None:
    for match_id in await computer.due(bot.club):
        bot.tasks.start(bot.computer.play(match_id))


async def _analyse(bot: BackgammonBot) -> None:
    bot.tasks.start(bot.analyst.catch_up())
