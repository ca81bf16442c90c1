"""Posting what a club owes its channels besides boards: tournament standings and daily puzzles."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.chat.courier import Courier
from bot.chat.failures import DISCORD_ERRORS, MESSAGE_UNUSABLE, describe, may_pass
from bot.chat.messages import puzzles, tournament
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.club.context import Club
from bot.club.study import daily
from bot.club.tournaments import overviews
from bot.model.puzzles import DailyPuzzle
from bot.model.tournaments import Stage, Tournament

logger = logging.getLogger(__name__)


class Notices:
    def __init__(self, club: Club, courier: Courier) -> None:
        self._club = club
        self._courier = courier
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def is_busy(self, tournament_id: int) -> bool:
        return tournament_id in self._locks

    async def post_tournament(self, tournament_id: int, reply: Reply | None = None) -> None:
        """Bring its standing message up to date, if it is behind."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            overview = await overviews.if_owed(self._club, tournament_id)
            if not overview:
                return
            shown = overview.tournament
            try:
                try:
                    shown = replace(
                        shown, message_id=await self._show(shown, await tournament.overview_post(overview), reply)
                    )
                except DISCORD_ERRORS as error:
                    # The winner is announced even if the standing message can never be posted.
                    if may_pass(error) or shown.stage is not Stage.FINISHED:
                        raise
                if shown.stage is Stage.FINISHED:
                    await self._courier.announce(
                        shown.venue.channel_id, tournament.announcement(shown), f"won-{shown.id}"
                    )
            except DISCORD_ERRORS as error:
                logger.warning("tournament %d: not posted (%s)", shown.id, describe(error))
                await overviews.post_failed(self._club, shown, may_retry=may_pass(error))
            else:
                await overviews.posted(self._club, shown)

    async def post_dailies(self, owed: list[DailyPuzzle]) -> None:
        """One server's, in order: yesterday's answer, then today's question."""
        for each in owed:
            post = await (
                puzzles.reveal(each, await daily.votes(self._club, each)) if each.closed else puzzles.question(each)
            )
            if not await daily.claim(self._club, each):
                continue
            try:
                message_id = await self._courier.announce(each.channel_id, post, f"daily-{each.id}-{each.closed}")
            except DISCORD_ERRORS as error:
                logger.warning("server %d: the daily puzzle was not posted (%s)", each.guild_id, describe(error))
                if may_pass(error):
                    await daily.retry_later(self._club, each)
            else:
                if not each.closed:
                    await daily.posted(self._club, each, message_id)

    async def _show(self, shown: Tournament, post: Post, reply: Reply | None) -> int:
        channel_id = shown.venue.channel_id
        if shown.message_id:
            try:
                if reply and reply.clicked and reply.clicked.id == shown.message_id:
                    await reply.edit(post)
                else:
                    await self._courier.edit_in_channel(channel_id, shown.message_id, post)
            except discord.HTTPException as error:
                if error.code not in MESSAGE_UNUSABLE:
                    raise
            else:
                return shown.message_id
        return await (
            self._courier.send(channel_id, post, reply) if reply else self._courier.announce(channel_id, post)
        )
