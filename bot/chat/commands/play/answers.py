"""Saying yes or no: to a double, a resignation or a challenge."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.acting import Acting
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.messages import routes
from bot.chat.messages.play import prompts
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import challenges, seats
from engine.actions import AcceptResignation, Pass, RefuseResignation, Take
from engine.match import Phase
from engine.rules import expect


@dataclass(frozen=True)
class AnswerCommands:
    club: Club
    acting: Acting
    challenge_commands: ChallengeCommands

    @slash("accept", "Take a double, or accept a resignation or a challenge")
    async def accept(self, reply: Reply) -> None:
        await self._answer(reply, yes=True)

    @slash("decline", "Pass a double, or refuse a resignation or a challenge")
    async def decline(self, reply: Reply) -> None:
        await self._answer(reply, yes=False)

    @button(routes.ASK_PASS)
    async def ask_pass(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        expect(seat.state, seat.color, Phase.DOUBLED)
        await reply.whisper(prompts.passing(seat))

    @button(routes.TAKE)
    async def take(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.attempt(reply, seat, Take(seat.color))

    @button(routes.TAKE_ANYWAY)
    async def take_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, Take(seat.color))

    @button(routes.PASS)
    async def pass_double(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.attempt(reply, seat, Pass(seat.color))

    @button(routes.PASS_ANYWAY)
    async def pass_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, Pass(seat.color))

    @button(routes.ACCEPT_RESIGNATION)
    async def accept_resignation(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, AcceptResignation(seat.color))

    @button(routes.REFUSE_RESIGNATION)
    async def refuse_resignation(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, RefuseResignation(seat.color))

    @button(routes.DISMISS)
    async def dismiss(self, reply: Reply) -> None:
        await reply.close_prompt("Nothing was changed.")

    async def _answer(self, reply: Reply, *, yes: bool) -> None:
        waiting = await challenges.waiting_for(self.club, caller(reply), reply.channel_id)
        if seat := await seats.in_channel_if_any(self.club, caller(reply), reply.channel_id):
            state, color = seat.state, seat.color
            if state.phase is Phase.DOUBLED and state.to_act is color:
                if not yes and any(each.opponent for each in waiting):
                    # They may have meant the challenge, and a pass cannot be taken back.
                    await reply.whisper(prompts.passing(seat))
                    return None
                return await self.acting.attempt_typed(reply, seat, Take(color) if yes else Pass(color))
            if state.offer and state.offer.by is not color:
                answer = AcceptResignation(color) if yes else RefuseResignation(color)
                return await self.acting.attempt_typed(reply, seat, answer)
        if not waiting:
            raise Refusal("No double, resignation or challenge is waiting for your answer in this channel.")
        if len(waiting) > 1:
            raise Refusal("Several challenges are open to you here. Use the buttons under the one you mean.")
        handle = self.challenge_commands.accept if yes else self.challenge_commands.decline
        return await handle(reply, waiting[0].id)
