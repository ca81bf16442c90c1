"""A turn: rolling, doubling and moving, by command or by taps."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.commands.callers import asker, caller, match_numbered, seat_here
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash, suggests
from bot.chat.commands.play.live_board import LiveBoard
from bot.chat.commands.play.local_words import in_english
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.commands.play.suggestions import suggest
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.play import prompts
from bot.chat.messages.words import sentence
from bot.chat.transport.origins import channel_of
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.limits import Throttle
from bot.club.play import matches, seats
from bot.club.play.seats import Seat
from bot.club.servers import preferences
from engine import AmbiguousPlay, parse_play
from engine.actions import Double, Move, Roll
from engine.errors import IncompletePlay
from engine.match import Phase
from engine.text import (
    Language,
    say,
    sentences,
)


@dataclass(frozen=True)
class TurnCommands:
    club: Club
    actions: MatchActions
    owed: OwedWork
    live_board: LiveBoard
    throttle: Throttle

    @slash("move", say("Play your roll"), anywhere=True)
    # Translators: the examples are notation, and stay as they are.
    @describe(play=say("Your move, like 24/18 13/11, bar/22 or 6/off"))
    async def move(self, reply: Reply, play: str) -> None:
        seat = await seat_here(self.club, reply)
        dice = seat.dice()
        if not await self.actions.saw_board(reply, seat):
            return
        try:
            chosen = parse_play(seat.state.position, dice, in_english(play))
        except IncompletePlay as incomplete:
            # Translators: "it" is a move that was typed in part. Buttons with the ways to finish it follow.
            question = sentences(sentence(incomplete.reason), say("Finish it:"))
            await reply.whisper(prompts.which_play(seat, question, incomplete.completions))
        except AmbiguousPlay as ambiguous:
            question = say("That could mean more than one play. Which?")
            await reply.whisper(prompts.which_play(seat, question, ambiguous.candidates))
        else:
            await self.actions.attempt(reply, seat, Move(seat.color, dice, chosen.steps))

    @suggests("play", "move")
    async def suggest_plays(
        self, interaction: discord.Interaction[Any], typed: str, _language: Language
    ) -> dict[str, str]:
        own = await seats.all_in(self.club, asker(interaction), channel_of(interaction))
        match [seat.state for seat in own if seat.state.on_roll is seat.color]:
            case [state] if state.dice:
                return {text: text for text in map(str, suggest(state.position, state.dice, typed))}
        return {}

    @slash("roll", say("Roll the dice, instead of doubling"), anywhere=True)
    @describe(for_me=say("Have my dice roll themselves for the rest of this game, or stop that"))
    async def roll(self, reply: Reply, for_me: bool | None = None) -> None:
        seat = await seat_here(self.club, reply)
        if for_me is not None:
            await self._roll_for(reply, seat, wanted=for_me)
        else:
            await self.actions.attempt_typed(reply, seat, self._roll(seat))

    @button(routes.ROLL_FOR_ME)
    async def roll_for_me(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self._roll_for(reply, seat, wanted=True)

    @button(routes.STOP_ROLLING)
    async def stop_rolling(self, reply: Reply, match_id: int) -> None:
        await self._roll_for(
            reply, seats.of(await match_numbered(self.club, reply, match_id), caller(reply)), wanted=False
        )

    @slash("double", say("Offer to double the stakes, before you roll"), anywhere=True)
    async def double(self, reply: Reply) -> None:
        seat = await seat_here(self.club, reply)
        await self.actions.attempt_typed(reply, seat, Double(seat.color))

    @button(routes.SIT_AT_BOTTOM, heavy=True)
    async def sit_at_bottom(self, reply: Reply, match_id: int) -> None:
        seat = seats.of(await match_numbered(self.club, reply, match_id), caller(reply))
        await preferences.change(self.club, caller(reply), {"own_side_bottom": True})
        told = say("On your turns, your side is now at the bottom. `/preferences` can change that back.")
        await self.actions.whisper(reply, seat, told)
        await self.live_board.redraw(seat.record)

    @button(routes.ROLL)
    async def press_roll(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.attempt(reply, seat, self._roll(seat))

    @button(routes.ROLL_ANYWAY)
    async def roll_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, self._roll(seat))

    @button(routes.DOUBLE)
    async def press_double(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.attempt(reply, seat, Double(seat.color))

    @button(routes.DOUBLE_ANYWAY)
    async def double_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.actions.seat_at(reply, match_id, seq)
        await self.actions.perform(reply, seat, Double(seat.color))

    async def _roll_for(self, reply: Reply, seat: Seat, *, wanted: bool) -> None:
        is_due = wanted and seat.state.phase is Phase.ROLL and seat.state.on_roll is seat.color
        if is_due and not await self.actions.saw_board(reply, seat):
            return None
        if not is_due:  # It is no move, and may redraw the board.
            self.throttle.spend(caller(reply).user_id)
        await matches.roll_for(self.club, seat.record, seat.color, wanted=wanted)
        if is_due:
            return await self.actions.perform(reply, seat, self._roll(seat))
        if wanted:
            await reply.whisper(
                say("Your dice roll themselves for the rest of this game. `/roll for_me:False` stops that.")
            )
        else:
            await reply.whisper(say("Your dice do not roll themselves: you are asked whenever you may double."))
        if seat.state.to_act is seat.color:
            await self.live_board.redraw(seat.record)
        return None

    def _roll(self, seat: Seat) -> Roll:
        return matches.next_roll(self.club, seat.record, seat.color)
