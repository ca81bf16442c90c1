"""A turn: rolling, doubling and moving, by command or by taps."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.chat.commands.callers import caller, seat_here
from bot.chat.commands.handlers import button, slash, suggests
from bot.chat.commands.play.acting import Acting
from bot.chat.commands.play.suggestions import suggest
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.play import board, controls, prompts
from bot.chat.messages.words import sentence
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import boards, matches, seats
from bot.club.play.seats import Seat
from bot.model.errors import StoreError
from engine import AmbiguousPlay, parse_play
from engine.actions import Double, Move, Roll
from engine.dice import Dice
from engine.draft import Draft
from engine.errors import IncompletePlay
from engine.match import Phase
from engine.rules import expect


@dataclass(frozen=True)
class TurnCommands:
    club: Club
    acting: Acting
    owed: OwedWork
    cleaner: Cleaner

    @slash("move", "Play your roll")
    @app_commands.describe(play="Your move, like 24/18 13/11, bar/22 or 6/off")
    async def move(self, reply: Reply, play: str) -> None:
        seat = await seat_here(self.club, reply)
        dice = _dice(seat)
        if not await self.acting.saw_board(reply, seat):
            return
        try:
            chosen = parse_play(seat.state.position, dice, play)
        except IncompletePlay as incomplete:
            question = f"{sentence(str(incomplete))} Finish it:"
            await reply.whisper(prompts.which_play(seat, question, incomplete.completions))
        except AmbiguousPlay as ambiguous:
            question = "That could mean more than one play. Which?"
            await reply.whisper(prompts.which_play(seat, question, ambiguous.candidates))
        else:
            await self.acting.attempt(reply, seat, Move(seat.color, dice, chosen.steps))

    @suggests("move", "play")
    async def suggest_plays(self, interaction: discord.Interaction[Any], typed: str) -> list[str]:
        with suppress(Refusal, StoreError):
            record = await seats.match_in(self.club, interaction.channel_id or 0)
            state = record.state
            if state.dice and record.color_of(interaction.user.id) is state.on_roll:
                return [str(play) for play in suggest(state.position, state.dice, typed)]
        return []

    @slash("roll", "Roll the dice, instead of doubling")
    async def roll(self, reply: Reply) -> None:
        seat = await seat_here(self.club, reply)
        await self.acting.attempt_typed(reply, seat, self._roll(seat))

    @slash("double", "Offer to double the stakes, before you roll")
    async def double(self, reply: Reply) -> None:
        seat = await seat_here(self.club, reply)
        await self.acting.attempt_typed(reply, seat, Double(seat.color))

    @slash("board", "Post this channel's board again", heavy=True)
    async def show_board(self, reply: Reply) -> None:
        record = await seats.match_in(self.club, reply.channel_id)
        is_waiting = record.posted_seq == record.seq > 0 and not record.pause
        if is_waiting and not record.state.waits_for(record.color_of(caller(reply).user_id)):
            await reply.send(await board.copy(await boards.latest_frame(self.club, record)))
        else:
            await self.owed.follow(record.id, reply, again=True)

    @button(routes.STEP)
    async def step(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """Nothing is stored: the steps so far travel in the buttons."""
        seat = await self.acting.seat_at(reply, match_id, seq)
        _dice(seat)
        frame = await boards.latest_frame(self.club, seat.record)
        post = await board.post(frame, controls.real_steps(codes))
        try:
            await reply.edit(post)
        except DISCORD_ERRORS as error:
            # A new board cures one that is deleted, too old to edit or archived. In an outage, it holds the clock.
            await self.owed.follow(match_id, reply, again=True)
            if may_have_worked(error):
                await self.cleaner.suspect(match_id)
        else:
            if reply.clicked and (await matches.load(self.club.db, match_id)).board_id != reply.clicked.id:
                await self.cleaner.suspect(match_id)  # The edit may have put buttons back on an old board.

    @button(routes.CONFIRM)
    async def confirm(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.attempt(reply, seat, _move(seat, codes))

    @button(routes.CONFIRM_ANYWAY)
    async def confirm_anyway(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, _move(seat, codes))

    @button(routes.ROLL)
    async def press_roll(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.attempt(reply, seat, self._roll(seat))

    @button(routes.ROLL_ANYWAY)
    async def roll_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, self._roll(seat))

    @button(routes.DOUBLE)
    async def press_double(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.attempt(reply, seat, Double(seat.color))

    @button(routes.DOUBLE_ANYWAY)
    async def double_anyway(self, reply: Reply, match_id: int, seq: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, Double(seat.color))

    def _roll(self, seat: Seat) -> Roll:
        return matches.next_roll(self.club, seat.record, seat.color)


def _move(seat: Seat, codes: tuple[int, ...]) -> Move:
    dice = _dice(seat)
    return Move(seat.color, dice, controls.replay_steps(Draft.begin(seat.state.position, dice), codes).steps)


def _dice(seat: Seat) -> Dice:
    """The seat's roll, or a refusal if it has none to play."""
    expect(seat.state, seat.color, Phase.PLAY)
    assert seat.state.dice
    return seat.state.dice
