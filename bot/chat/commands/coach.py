"""Hints and reviews."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.acting import seat_at, seat_here
from bot.chat.commands.options import FINISHED_MATCH, Number
from bot.chat.failures import DISCORD_ERRORS
from bot.chat.messages import review as review_messages
from bot.chat.messages.advice import advice_text
from bot.chat.messages.words import side
from bot.chat.post import Post
from bot.chat.progress import AnalysisProgress
from bot.chat.reply import Reply, answered
from bot.club.errors import Refusal
from bot.club.play.seats import Seat
from bot.club.study import advice, reviews, uploads
from engine.formats.limits import MAX_BYTES
from engine.match import Phase


@app_commands.command(description="Ask the coach for the best play (unrated matches only)")
@answered
async def hint(reply: Reply) -> None:
    await _hint(reply, await seat_here(reply))


async def press_hint(reply: Reply, match_id: int, seq: int) -> None:
    await _hint(reply, await seat_at(reply, match_id, seq))


async def _hint(reply: Reply, seat: Seat) -> None:
    reply.count_as_heavy()
    text = advice_text(await advice.hint(reply.club, seat), answering=seat.state.phase is Phase.DOUBLED)
    with suppress(*DISCORD_ERRORS):
        await reply.whisper(text)
    notice = Post(f"-# 💡 {side(seat.record, seat.color)} took a hint.")
    await reply.bot.courier.send(seat.record.where, notice, reply)


@app_commands.command(description="See the mistakes and the luck in a finished match")
@app_commands.describe(match=FINISHED_MATCH, file="A match from another program or site, as .mat or .txt")
@answered
async def review(reply: Reply, match: Number | None = None, file: discord.Attachment | None = None) -> None:
    if not file:
        return await open_review(reply, match)
    if match:
        raise Refusal("Give either a match's number or a file, not both.")
    if file.size > MAX_BYTES:
        raise Refusal("That file is over 1 MB, far more than a match needs. Send one match, exported as text.")
    reply.count_as_heavy()
    progress = AnalysisProgress(reply)
    with reply.bot.throttle.one_at_a_time(reply.member.user_id):
        upload_id = await uploads.receive(reply.club, reply.member, await file.read())
        return await progress.show(await _file_page(reply, upload_id, 0, progress))


async def turn_file_page(reply: Reply, upload_id: int, number: int) -> None:
    await reply.edit(await _file_page(reply, upload_id, number, AnalysisProgress(reply)))


async def _file_page(reply: Reply, upload_id: int, number: int, progress: AnalysisProgress) -> Post:
    reviewed = await uploads.review(reply.club, reply.member, upload_id, progress)
    return await review_messages.page(reviewed, number, ("file-page", upload_id), await reply.board_style())


async def open_review(reply: Reply, match_id: int | None) -> None:
    reply.count_as_heavy()
    progress = AnalysisProgress(reply)
    await progress.show(await _page(reply, match_id, 0, progress))


async def turn_page(reply: Reply, match_id: int, number: int) -> None:
    await reply.edit(await _page(reply, match_id, number, AnalysisProgress(reply)))


async def _page(reply: Reply, match_id: int | None, number: int, progress: AnalysisProgress) -> Post:
    record = await reviews.finished_match(reply.club, reply.member, reply.channel_id, match_id)
    reviewed = await reviews.of_match(reply.club, record, reply.member, progress)
    return await review_messages.page(reviewed, number, ("review-page", record.id), await reply.board_style())


SUBJECT = Subject(
    [hint, review], {"hint": press_hint, "review": open_review, "review-page": turn_page, "file-page": turn_file_page}
)
