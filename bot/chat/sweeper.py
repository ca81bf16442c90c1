"""Work that falls due with nobody asking. It is found from stored state, so a restart loses none."""

from __future__ import annotations

import asyncio
import logging
from collections import defaultdict
from typing import TYPE_CHECKING

from bot.chat import timeouts
from bot.chat.messages import challenge as challenge_messages
from bot.club.play import boards, challenges, clocks, computer, pauses
from bot.club.servers import departures
from bot.club.study import daily, uploads
from bot.club.tournaments import organising, overviews
from bot.model.errors import StoreError

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 10
_POSTS_A_SECOND = 20
"""A post and the edit after it are two of the 50 requests a second that Discord allows."""
_TIMEOUTS_A_SWEEP = 20


async def sweep(bot: BackgammonBot) -> None:
    """Requests to Discord run as tasks of their own, so that one slow channel delays no other."""
    bot.courier.forget_expired()
    bot.throttle.forget_idle()
    try:
        judged_to = await bot.uptime.report()
        for shard_id, moment in judged_to.items():
            for record in (await clocks.overdue(bot.club, shard_id, moment))[:_TIMEOUTS_A_SWEEP]:
                bot.tasks.start(timeouts.judge(bot, record, moment))
    except StoreError as error:
        # A post that cannot be recorded would be posted again at every sweep.
        logger.warning("the database cannot be written, so overdue work waits: %s", error)
        return
    except Exception:
        logger.exception("judging clocks failed, and will run again")
        return
    for job in _JOBS if judged_to else ():
        try:
            await job(bot)
        except Exception:
            logger.exception("%s failed, and will run again", job.__name__)


async def _expire_challenges(bot: BackgammonBot) -> None:
    for challenge in await challenges.expire(bot.club):
        if challenge.message_id:
            post = challenge_messages.closed(challenge, "It expired unanswered.")
            bot.tasks.start(bot.courier.edit(challenge.venue.channel_id, challenge.message_id, post))


async def _tidy(bot: BackgammonBot) -> None:
    await organising.end_sign_ups(bot.club)
    await pauses.abort_overdue(bot.club)
    await uploads.expire(bot.club)
    await departures.erase_departed(bot.club, lambda guild_id: bot.get_guild(guild_id) is not None)


async def post_owed(bot: BackgammonBot) -> None:
    await _post_boards(bot)
    for tournament_id in await overviews.owed(bot.club):
        if not bot.notices.is_busy(tournament_id):
            bot.tasks.start(bot.notices.post_tournament(tournament_id))
    await daily.turn_the_day(bot.club)
    by_server = defaultdict(list)
    for each in await daily.owed(bot.club):
        by_server[each.guild_id].append(each)
    for owed in by_server.values():
        bot.tasks.start(bot.notices.post_dailies(owed))


async def _post_boards(bot: BackgammonBot) -> None:
    owed = [
        match_id
        for match_id, guild_id in await boards.owed(bot.club)
        if bot.uptime.serves(guild_id) and not bot.publisher.is_busy(match_id)
    ]
    for index, match_id in enumerate(owed[: _POSTS_A_SECOND * (INTERVAL_SECONDS - 1)]):
        bot.tasks.start(_post_after(bot, match_id, index // _POSTS_A_SECOND))


async def _post_after(bot: BackgammonBot, match_id: int, seconds: int) -> None:
    await asyncio.sleep(seconds)
    await bot.follow(match_id)


async def _wake_the_coach(bot: BackgammonBot) -> None:
    for match_id in await computer.due_matches(bot.club):
        bot.tasks.start(bot.computer.play(match_id))
    bot.tasks.start(bot.analyst.catch_up())


_JOBS = (_expire_challenges, _tidy, post_owed, _wake_the_coach)
