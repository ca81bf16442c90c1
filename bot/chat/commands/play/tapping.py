"""Making a play by taps. Nothing is stored until it is confirmed."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button
from bot.chat.commands.play.acting import Acting
from bot.chat.commands.play.drafting import Drafting
from bot.chat.messages import errors, routes
from bot.chat.messages.play import taps
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.play.seats import Seat
from engine.actions import Move
from engine.draft import Draft


@dataclass(frozen=True)
class TapCommands:
    club: Club
    acting: Acting
    drafting: Drafting

    @button(routes.STEP)
    async def step(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        async with self.drafting.drafts.turn(match_id):
            await self.drafting.tap(reply, await self.acting.seat_at(reply, match_id, seq), *taps.read(codes))

    @button(routes.CONFIRM)
    async def confirm(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """Confirm itself, or for a member who does without it, the tap that completes the play."""
        shown, tap = taps.read(codes)
        made = taps.followed_by(shown, tap)
        try:
            async with self.drafting.drafts.turn(match_id):
                seat = await self.acting.seat_at(reply, match_id, seq)
                if tap is not None and (reply.is_hasty or not self.drafting.is_current(reply, seat, shown)):
                    return await self.drafting.tap(reply, seat, shown, tap)
            if reply.is_hasty and not _is_usual_confirm(reply, seat):
                raise Refusal(errors.TOO_QUICK)
            return await self.acting.attempt(reply, seat, _move(seat, _draft(seat, made)))
        except Refusal:
            if not await matches.was_made(self.club, match_id, seq, caller(reply).user_id, taps.steps_of(made)):
                raise
            return None  # A second press needs no words.

    @button(routes.CONFIRM_ANYWAY)
    async def confirm_anyway(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """The board decides what is played. The tutor has already seen only the play that the button carries."""
        async with self.drafting.drafts.turn(match_id):
            seat = await self.acting.seat_at(reply, match_id, seq)
            on_board = self.drafting.on_board(seat.record)
        warned = _draft(seat, taps.followed_by(*taps.read(codes)))
        shown = warned if on_board is None else _draft(seat, on_board).filled_in()
        if not shown.is_complete:
            raise Refusal("That play is no longer on the board, so I have not made it. Finish your play there.")
        is_warned = on_board is not None and shown.position == warned.position
        await (self.acting.perform if is_warned else self.acting.attempt)(reply, seat, _move(seat, shown))

    @button(routes.TAKE_BACK)
    async def take_back(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await reply.close_prompt("The play is taken back. Choose another on the board.")
        await self.drafting.redraw(seat.record, ())


def _is_usual_confirm(reply: Reply, seat: Seat) -> bool:
    """A member who confirms every play has the finger ready for it. Any other such button comes as a surprise."""
    is_on_board = bool(reply.clicked and not reply.clicked.flags.ephemeral)
    return is_on_board and seat.record.players[seat.color].preferences.confirms


def _draft(seat: Seat, made: taps.Taps) -> Draft:
    return taps.replay(Draft.begin(seat.state.position, seat.dice()), made)


def _move(seat: Seat, draft: Draft) -> Move:
    return Move(seat.color, seat.dice(), draft.steps)
