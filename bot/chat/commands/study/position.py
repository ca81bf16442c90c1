"""Position IDs, in and out."""

from dataclasses import dataclass

from bot.chat.commands.callers import board_style, match_numbered
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.messages import routes
from bot.chat.messages.study import positions
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal, Stale
from engine.formats.positions.ids import Setup, read_id
from engine.text import say


@dataclass(frozen=True)
class PositionCommands:
    club: Club

    @slash("position", say("Draw a position from its XGID or GNU Backgammon ID"), heavy=True, anywhere=True)
    @describe(id=say("An XGID, an OGID, or a GNU ID such as 4HPwATDgc/ABMA:cAkAAAAAAAAA"))
    async def position(self, reply: Reply, id: str) -> None:
        await reply.send(positions.position_post(read_id(id), await board_style(self.club, reply)))

    @button(routes.IDS)
    async def ids(self, reply: Reply, code: int, may_beaver: int, beavers: int) -> None:
        await reply.whisper(positions.ids_text(positions.unpack(code, may_beaver, beavers)))

    @button(routes.MATCH_IDS)
    async def ids_of_match(self, reply: Reply, match_id: int, seq: int) -> None:
        record = await match_numbered(self.club, reply, match_id)
        if record.terms.rated and not record.state.is_over:
            raise Refusal(say("IDs are not given out during a rated match. Afterwards, `/replay` has every one."))
        if record.seq != seq:
            raise Stale(record)
        await reply.whisper(positions.ids_text(Setup.of(record.state)))
