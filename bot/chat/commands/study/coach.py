"""Hints and reviews."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.chat.commands.callers import board_style, caller, seat_here
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import FINISHED_MATCH, Number
from bot.chat.commands.play.acting import Acting
from bot.chat.commands.study.progress import AnalysisProgress
from bot.chat.messages import routes
from bot.chat.messages.study import review as review_messages
from bot.chat.messages.study.advice import advice_text
from bot.chat.messages.words import side
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.club.play.seats import Seat
from bot.club.study import advice, reviews, uploads
from engine.formats.limits import MAX_BYTES
from engine.match import Phase


@dataclass(frozen=True)
class CoachCommands:
    club: Club
    acting: Acting
    sender: Sender
    throttle: Throttle

    @slash("hint", "Ask the coach for the best play (unrated matches only)", heavy=True)
    async def hint(self, reply: Reply) -> None:
        await self._hint(reply, await seat_here(self.club, reply))

    @button(routes.HINT, heavy=True)
    async def press_hint(self, reply: Reply, match_id: int, seq: int) -> None:
        await self._hint(reply, await self.acting.seat_at(reply, match_id, seq))

    @button(routes.REVIEW, heavy=True)
    @slash("review", "See the mistakes and the luck in a finished match", heavy=True)
    @app_commands.describe(match=FINISHED_MATCH, file="A match from another program or site, as .mat or .txt")
    async def review(self, reply: Reply, match: Number | None = None, file: discord.Attachment | None = None) -> None:
        progress = AnalysisProgress(reply)
        if not file:
            return await progress.show(await self._page(reply, match, 0, progress))
        if match:
            raise Refusal("Give either a match's number or a file, not both.")
        if file.size > MAX_BYTES:
            raise Refusal(
                f"That file is over {MAX_BYTES >> 20} MB, far more than a match needs. "
                "Send one match, exported as text."
            )
        with self.throttle.one_at_a_time(caller(reply).user_id):
            upload_id = await uploads.receive(self.club, caller(reply), await reply.requests.by_token(file.read))
            return await progress.show(await self._file_page(reply, upload_id, 0, progress))

    @button(routes.REVIEW_PAGE)
    async def turn_page(self, reply: Reply, match_id: int, number: int) -> None:
        await reply.edit(await self._page(reply, match_id, number, AnalysisProgress(reply)))

    @button(routes.FILE_PAGE)
    async def turn_file_page(self, reply: Reply, upload_id: int, number: int) -> None:
        await reply.edit(await self._file_page(reply, upload_id, number, AnalysisProgress(reply)))

    async def _hint(self, reply: Reply, seat: Seat) -> None:
        text = advice_text(
            await advice.hint(self.club, seat), seat.state.length, answering=seat.state.phase is Phase.DOUBLED
        )
        with suppress(*DISCORD_ERRORS):
            await reply.whisper(text)
        await self.sender.send(seat.record.where, Post(f"-# 💡 {side(seat.record, seat.color)} took a hint."), reply)

    async def _page(self, reply: Reply, match_id: int | None, number: int, progress: AnalysisProgress) -> Post:
        record = await reviews.finished_match(self.club, caller(reply), reply.channel_id, match_id)
        reviewed = await reviews.of_match(self.club, record, caller(reply), progress)
        to_page = partial(routes.REVIEW_PAGE, record.id)
        return await review_messages.page(reviewed, number, to_page, await board_style(self.club, reply))

    async def _file_page(self, reply: Reply, upload_id: int, number: int, progress: AnalysisProgress) -> Post:
        reviewed = await uploads.review(self.club, caller(reply), upload_id, progress)
        to_page = partial(routes.FILE_PAGE, upload_id)
        return await review_messages.page(reviewed, number, to_page, await board_style(self.club, reply))
