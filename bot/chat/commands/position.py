"""Position IDs, in and out."""

from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.messages import positions
from bot.chat.messages.advice import advice_text
from bot.chat.reply import Reply, answered
from bot.club.errors import Refusal, Stale
from bot.club.play import seats
from bot.club.study import fair_play
from bot.coach.outside import advise
from engine.formats.ids import Setup, read_id


@app_commands.command(description="Draw a position from its XGID or GNU Backgammon ID")
@app_commands.describe(id="An XGID, or a GNU ID such as 4HPwATDgc/ABMA:cAkAAAAAAAAA")
@answered
async def position(reply: Reply, id: str) -> None:
    reply.count_as_heavy()
    await reply.send(await positions.position_post(read_id(id), await reply.board_style()))


async def best(reply: Reply, code: int, may_beaver: int, beavers: int) -> None:
    reply.count_as_heavy()
    setup = positions.unpack(code, may_beaver, beavers)
    await fair_play.check_not_on_turn(reply.club, reply.member.user_id)
    advice = await advise(reply.club.coach, setup, member=reply.member.user_id)
    await reply.whisper(advice_text(advice, answering=setup.doubled and not setup.beavers))


async def ids(reply: Reply, code: int, may_beaver: int, beavers: int) -> None:
    await reply.whisper(positions.ids_text(positions.unpack(code, may_beaver, beavers)))


async def ids_of_match(reply: Reply, match_id: int, seq: int) -> None:
    record = await seats.match_of_server(reply.club, reply.member.guild_id, match_id)
    if record.terms.rated and not record.state.is_over:
        raise Refusal("IDs are not given out during a rated match. Afterwards, `/replay` has every one.")
    if record.seq != seq:
        raise Stale
    await reply.whisper(positions.ids_text(Setup.of(record.state)))


SUBJECT = Subject([position], {"best": best, "ids": ids, "match-ids": ids_of_match})
