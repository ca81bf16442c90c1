"""What can be done out of turn: bringing the board, and giving the opponent more time."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller, match_here, match_numbered
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.messages import routes
from bot.chat.messages.play import board
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.play import boards, clocks
from bot.model.matches import MatchRecord
from engine.text import say


@dataclass(frozen=True)
class WaitingCommands:
    club: Club
    actions: MatchActions
    owed: OwedWork
    sender: Sender
    redrawer: Redrawer

    @slash("board", say("Post this channel's board again"), heavy=True, anywhere=True)
    async def show_board(self, reply: Reply) -> None:
        await self._show(reply, await match_here(self.club, reply))

    @button(routes.SHOW_BOARD, heavy=True)
    async def press_show_board(self, reply: Reply, match_id: int) -> None:
        await self._show(reply, await match_numbered(self.club, reply, match_id))

    @button(routes.GIVE_TIME, heavy=True)
    async def give_time(self, reply: Reply, match_id: int, seq: int) -> None:
        record = await clocks.give_time(self.club, await self.actions.seat_at(reply, match_id, seq))
        self.redrawer.job.start(match_id)
        await self.sender.send(record.place, board.time_given(record), reply)

    async def _show(self, reply: Reply, record: MatchRecord) -> None:
        """Where the board cannot be posted unprompted, either player may have to ask for it on the other's behalf."""
        color = record.color_of(caller(reply).user_id)
        is_waiting = record.posted_seq == record.seq > 0 and not (record.pause or record.state.is_over)
        gets_buttons = record.state.waits_for(color) or (color and not record.place.takes_unprompted_posts)
        if is_waiting and not gets_buttons:
            copy = board.copy(await boards.latest_frame(self.club, record))
            await reply.send(copy, private=not record.place.takes_unprompted_posts)
        else:
            await self.owed.follow(record.id, reply, again=True)
