"""Saying yes or no: to a double, a resignation or a challenge."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.messages import routes
from bot.chat.messages.play import challenge as challenge_messages
from bot.chat.messages.play import prompts
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import offers, seats
from bot.club.play.seats import Seat
from engine.actions import AcceptResignation, Pass, RefuseResignation, Take
from engine.match import Phase
from engine.rules import expect
from engine.text import say


@dataclass(frozen=True)
class AnswerCommands:
    club: Club
    actions: MatchActions
    challenge_commands: ChallengeCommands

    @slash("accept", say("Take a double, or accept a resignation or a challenge"), anywhere=True)
    async def accept(self, reply: Reply) -> None:
        await self._answer(reply, yes=True)

    @slash("decline", say("Pass a double, or refuse a resignation or a challenge"), anywhere=True)
    async def decline(self, reply: Reply) -> None:
        await self._answer(reply, yes=False)

    @button(routes.ASK_PASS)
    async def ask_pass(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        expect(seat.state, seat.color, Phase.DOUBLED)
        await self.actions.whisper(reply, seat, prompts.passing(seat, await self.actions.rating_at_stake(seat)))

    @button(routes.TAKE)
    async def take(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.attempt(reply, seat, Take(seat.color))

    @button(routes.TAKE_ANYWAY)
    async def take_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, Take(seat.color))

    @button(routes.PASS)
    async def pass_double(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.attempt(reply, seat, Pass(seat.color))

    @button(routes.PASS_ANYWAY)
    async def pass_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, Pass(seat.color))

    @button(routes.ACCEPT_RESIGNATION)
    async def accept_resignation(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, AcceptResignation(seat.color))

    @button(routes.REFUSE_RESIGNATION)
    async def refuse_resignation(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, RefuseResignation(seat.color))

    @button(routes.DISMISS)
    async def dismiss(self, reply: Reply) -> None:
        await reply.close_prompt(say("Nothing was changed."))

    async def _answer(self, reply: Reply, *, yes: bool) -> None:
        """A typed answer names no question, so it is checked with the member if it may have been meant for another."""
        waiting = await offers.waiting_for(self.club, caller(reply), reply.channel_id)
        lapsed = await offers.lapsed_for(self.club, caller(reply), reply.channel_id)
        own = await seats.all_in(self.club, caller(reply), reply.channel_id)
        asked = [each for each in own if each.is_asked]
        if asked[1:]:
            raise Refusal(say("Several of your matches here wait for an answer. Use the buttons on their boards."))
        seat = next(iter(asked or own), None)
        has_missed = bool(seat and await seats.has_missed_an_offer(self.club, seat))
        if seat and seat.is_asked:
            # A challenge that was made before this match began cannot be what they have in mind.
            start = seat.record.start
            has_lapsed = has_missed or any(
                each.opponent and start and each.was_posted_after(start.message_id) for each in lapsed
            )
            is_challenged = any(each.opponent for each in waiting)
            return await self._answer_in_match(reply, seat, yes=yes, has_lapsed=has_lapsed, is_challenged=is_challenged)
        if not waiting:
            raise Refusal(say("No double, resignation or challenge is waiting for your answer in this channel."))
        offer, *others = waiting
        if others and (yes or offer.opponent):
            await reply.whisper(challenge_messages.which(waiting, yes=yes))
            return None
        has_changed = any((each.challenger.id, each.terms) != (offer.challenger.id, offer.terms) for each in lapsed)
        is_unseen = offer.was_posted_after(reply.interaction.id)
        if (has_missed or has_changed or is_unseen) and (yes or offer.opponent):
            await reply.whisper(challenge_messages.ask_first(offer, yes=yes))
            return None
        return await (self.challenge_commands.accept if yes else self.challenge_commands.decline)(reply, offer.id)

    async def _answer_in_match(
        self, reply: Reply, seat: Seat, *, yes: bool, has_lapsed: bool, is_challenged: bool
    ) -> None:
        color = seat.color
        if not await self.actions.saw_board(reply, seat):
            return
        if seat.state.offer and has_lapsed:
            await reply.whisper(prompts.answering_resignation(seat))
        elif seat.state.offer:
            await self.actions.perform(reply, seat, AcceptResignation(color) if yes else RefuseResignation(color))
        elif yes and has_lapsed:
            await reply.whisper(prompts.taking(seat))
        elif not yes and (has_lapsed or is_challenged or seat.would_lose_by(seat.state.cube.value)):
            await reply.whisper(prompts.passing(seat, await self.actions.rating_at_stake(seat), has_lapsed=has_lapsed))
        else:
            await self.actions.attempt(reply, seat, Take(color) if yes else Pass(color))
