"""Finished matches: export, and checking the dice."""

from dataclasses import dataclass

import discord

from bot.chat.commands.callers import caller, named
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import FINISHED_MATCH, Number
from bot.chat.messages import routes
from bot.chat.messages.study import dice as dice_messages
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.study import archive, reviews
from engine.text import say


@dataclass(frozen=True)
class ArchiveCommands:
    club: Club

    @button(routes.EXPORT, heavy=True)
    @slash(
        "export", say("Get a finished match as a file for eXtreme Gammon or GNU Backgammon"), heavy=True, anywhere=True
    )
    @describe(match=FINISHED_MATCH)
    async def export(self, reply: Reply, match: Number | None = None) -> None:
        record = await reviews.finished_match(self.club, caller(reply), reply.channel_id, match)
        file = (f"match-{record.id}.mat", (await archive.export(self.club, record)).encode())
        # Translators: the caption of an attached file.
        text = say("Match {number}, to import into eXtreme Gammon or GNU Backgammon.", number=record.id)
        await reply.whisper(Post(text, file=file))

    @button(routes.VERIFY, heavy=True)
    async def verify(self, reply: Reply, match_id: int) -> None:
        record = await reviews.finished_match(self.club, caller(reply), reply.channel_id, match_id, even_unplayed=True)
        await reply.whisper(dice_messages.proof(record, await archive.check_dice(self.club, record)))

    @slash("dice", say("Compare a member's rolls, and the server's, with what chance predicts"), heavy=True)
    @describe(member=say("Whose rolls (default: yours)"))
    async def dice(self, reply: Reply, member: discord.User | None = None) -> None:
        whose = named(reply, member)
        await reply.send(dice_messages.comparison(whose, *await archive.rolls_of(self.club, whose)))
