"""Resigning a game or the match, and calling a match off."""

from dataclasses import dataclass
from typing import Literal

from bot.chat.commands.callers import caller, match_here, match_numbered
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.messages import routes
from bot.chat.messages.play import prompts
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Stale
from bot.club.play import call_offs, seats
from bot.club.play.seats import Seat
from engine.actions import Abort, OfferResignation, ResignMatch, Win
from engine.text import (
    say,
    say_as,
)


@dataclass(frozen=True)
class ResignCommands:
    club: Club
    actions: MatchActions

    @slash("resign", say("Resign the game or the match; before your first play, call it off for free"), anywhere=True)
    @describe(what=say("What you give up; once play has begun, leave this out to see what each would cost"))
    @choices(
        what={
            # Translators: the plain loss of one game, which is neither a gammon nor a backgammon.
            "single": say_as("what is resigned", "single"),
            "gammon": say_as("what is resigned", "gammon"),
            # Translators: the triple loss.
            "backgammon": say_as("what is resigned", "backgammon"),
            "match": say_as("what is resigned", "match"),
        }
    )
    async def resign(
        self, reply: Reply, what: Literal["single", "gammon", "backgammon", "match"] | None = None
    ) -> None:
        seat = seats.of(await match_here(self.club, reply), caller(reply))
        if seat.state.has_played(seat.color):
            if what == "match":
                return await self.actions.perform(reply, seat, ResignMatch(seat.color))
            if what:
                return await self.actions.attempt_typed(reply, seat, OfferResignation(seat.color, Win[what.upper()]))
        elif await self._call_offs_left(seat) != 0 and (what == "match" or not seat.record.tournament_id):
            return await self.actions.perform(reply, seat, Abort(seat.color))
        return await self._ask(reply, seat)

    @button(routes.ASK_RESIGN)
    async def ask(self, reply: Reply, match_id: int) -> None:
        seat = seats.of(await match_numbered(self.club, reply, match_id), caller(reply))
        if seat.state.is_over:
            raise Stale(seat.record)
        await self._ask(reply, seat)

    @button(routes.RESIGN_GAME)
    async def resign_game(self, reply: Reply, match_id: int, seq: int, win: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, OfferResignation(seat.color, Win(win)))

    @button(routes.RESIGN_MATCH)
    async def resign_match(self, reply: Reply, match_id: int, _seq: int) -> None:
        """It means the same whatever has been played since the question."""
        seat = seats.of(await match_numbered(self.club, reply, match_id), caller(reply))
        await self.actions.perform(reply, seat, ResignMatch(seat.color))

    @button(routes.ABORT)
    async def abort(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, Abort(seat.color))

    async def _ask(self, reply: Reply, seat: Seat) -> None:
        question = prompts.resigning(seat, await self.actions.rating_at_stake(seat), await self._call_offs_left(seat))
        await self.actions.whisper(reply, seat, question)

    async def _call_offs_left(self, seat: Seat) -> int | None:
        return await call_offs.left(self.club.db, seat.record, seat.color, self.club.now())
