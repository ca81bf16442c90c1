"""Finished matches: export, replay, and checking the dice."""

import discord
from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.options import FINISHED_MATCH, Number
from bot.chat.messages import dice as dice_messages
from bot.chat.messages import replay as replay_messages
from bot.chat.messages.words import name
from bot.chat.post import Post
from bot.chat.reply import Reply, answered
from bot.club.study import archive, reviews
from bot.model.matches import MatchRecord


@app_commands.command(description="Get a finished match as a file for eXtreme Gammon or GNU Backgammon")
@app_commands.describe(match=FINISHED_MATCH)
@answered
async def export(reply: Reply, match: Number | None = None) -> None:
    await send_export(reply, match)


async def send_export(reply: Reply, match_id: int | None) -> None:
    reply.count_as_heavy()
    record = await _finished(reply, match_id)
    file = (f"match-{record.id}.mat", (await archive.export(reply.club, record)).encode())
    await reply.whisper(Post(f"Match {record.id}, to import into eXtreme Gammon or GNU Backgammon.", file=file))


@app_commands.command(description="Step through a finished match")
@app_commands.describe(match=FINISHED_MATCH)
@answered
async def replay(reply: Reply, match: Number | None = None) -> None:
    await open_replay(reply, match)


async def open_replay(reply: Reply, match_id: int | None) -> None:
    reply.count_as_heavy()
    await reply.whisper(await _replay_page(reply, match_id, 0))


async def turn_page(reply: Reply, match_id: int, index: int, _button: int) -> None:
    await reply.edit(await _replay_page(reply, match_id, index))


async def verify(reply: Reply, match_id: int) -> None:
    reply.count_as_heavy()
    record = await _finished(reply, match_id)
    await reply.whisper(dice_messages.proof(record, await archive.check_dice(reply.club, record)))


@app_commands.command(description="Compare a member's rolls, and the server's, with what chance predicts")
@app_commands.describe(member="Whose rolls (default: yours)")
@answered
async def dice(reply: Reply, member: discord.User | None = None) -> None:
    reply.count_as_heavy()
    whose = reply.member_for(member)
    own, everyone = await archive.rolls_of(reply.club, whose)
    parts = [
        dice_messages.statistics(f"🎲 {name(whose)}", own),
        dice_messages.statistics("🎲 **This server**", everyone),
    ]
    note = '-# Opening rolls are left out, as they cannot be doubles. Fair dice stray outside "usually" one time in 20.'
    await reply.send(Post("\n\n".join([*parts, note])))


async def _finished(reply: Reply, match_id: int | None) -> MatchRecord:
    return await reviews.finished_match(reply.club, reply.member, reply.channel_id, match_id)


async def _replay_page(reply: Reply, match_id: int | None, index: int) -> Post:
    replayed = await archive.replay(reply.club, await _finished(reply, match_id))
    return await replay_messages.page(replayed, index, await reply.board_style())


SUBJECT = Subject(
    [export, replay, dice], {"export": send_export, "replay": open_replay, "replay-page": turn_page, "verify": verify}
)
