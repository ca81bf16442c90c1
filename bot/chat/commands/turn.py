"""A turn: rolling, doubling and moving, by command or by taps."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import discord
from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.acting import button_for, perform, seat_at, seat_here, tutored
from bot.chat.messages import board, controls
from bot.chat.messages.words import sentence
from bot.chat.post import Button, Post, rows_of
from bot.chat.reply import Reply, answered
from bot.chat.suggestions import MOST_CHOICES, in_board_order, suggest
from bot.club.errors import Refusal
from bot.club.play import boards, matches, seats
from bot.club.play.seats import Seat
from bot.model.errors import StoreError
from engine import AmbiguousPlay, Play, parse_play
from engine.actions import Double, Move
from engine.dice import Dice
from engine.draft import Draft
from engine.errors import IncompletePlay
from engine.match import Phase
from engine.rules import expect

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot


@app_commands.command(description="Play your roll")
@app_commands.describe(play="Your move, like 24/18 13/11, bar/22 or 6/off")
@answered
async def move(reply: Reply, play: str) -> None:
    seat = await seat_here(reply)
    dice = _dice(seat)
    if not await reply.bot.publisher.was_on_show(seat.record, reply.interaction.id):
        # A typed move names no board, so one that is sent again after a crash could fit the next roll too.
        await reply.whisper("That was not played: you sent it before the latest board appeared. Play from that board.")
        await reply.bot.follow(seat.record.id, reply)
        return
    try:
        chosen = parse_play(seat.state.position, dice, play)
    except IncompletePlay as incomplete:
        await reply.whisper(_offer(seat, f"{sentence(str(incomplete))} Finish it:", incomplete.completions))
    except AmbiguousPlay as ambiguous:
        await reply.whisper(_offer(seat, "That could mean more than one play. Which?", ambiguous.candidates))
    else:
        await perform(reply, seat, Move(seat.color, dice, chosen.steps))


@move.autocomplete("play")
async def _suggest(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    with suppress(Refusal, StoreError):
        club = cast("BackgammonBot", interaction.client).club
        record = await seats.match_in(club, interaction.channel_id or 0)
        state = record.state
        if state.dice and record.color_of(interaction.user.id) is state.on_roll:
            labels = map(str, suggest(state.position, state.dice, typed))
            return [app_commands.Choice(name=label, value=label) for label in labels]
    return []


@app_commands.command(description="Roll the dice, instead of doubling")
@answered
async def roll(reply: Reply) -> None:
    await _roll(reply, await seat_here(reply))


@app_commands.command(description="Offer to double the stakes, before you roll")
@answered
async def double(reply: Reply) -> None:
    seat = await seat_here(reply)
    await perform(reply, seat, Double(seat.color))


@app_commands.command(name="board", description="Post this channel's board again")
@answered
async def show_board(reply: Reply) -> None:
    reply.count_as_heavy()
    record = await seats.match_in(reply.club, reply.channel_id)
    is_waiting = record.posted_seq == record.seq > 0 and not record.pause
    if is_waiting and not record.state.waits_for(record.color_of(reply.member.user_id)):
        await reply.send(await board.copy(await boards.latest_frame(reply.club, record)))
    else:
        await reply.bot.follow(record.id, reply, again=True)


async def press_roll(reply: Reply, match_id: int, seq: int) -> None:
    await _roll(reply, await seat_at(reply, match_id, seq))


async def press_step(reply: Reply, match_id: int, seq: int, *codes: int) -> None:
    """Nothing is stored: the steps so far travel in the buttons."""
    seat = await seat_at(reply, match_id, seq)
    _dice(seat)
    frame = await boards.latest_frame(reply.club, seat.record)
    post = await board.post(frame, controls.real_steps(codes))
    try:
        await reply.edit(post)
    except discord.HTTPException:
        # The board is deleted, too old to edit or in an archived thread; a new one cures all three.
        await reply.bot.follow(match_id, reply, again=True)


async def press_confirm(reply: Reply, match_id: int, seq: int, *codes: int) -> None:
    seat = await seat_at(reply, match_id, seq)
    dice = _dice(seat)
    draft = controls.replay_steps(Draft.begin(seat.state.position, dice), codes)
    await perform(reply, seat, Move(seat.color, dice, draft.steps))


async def _roll(reply: Reply, seat: Seat) -> None:
    await perform(reply, seat, matches.next_roll(reply.club, seat.record, seat.color))


def _dice(seat: Seat) -> Dice:
    """The seat's roll, or a refusal if it has none to play."""
    expect(seat.state, seat.color, Phase.PLAY)
    assert seat.state.dice
    return seat.state.dice


def _offer(seat: Seat, question: str, plays: tuple[Play, ...]) -> Post:
    buttons = [
        Button(str(play), controls.route_of(seat.record, Move(seat.color, _dice(seat), play.steps)))
        for play in in_board_order(plays)[:MOST_CHOICES]
    ]
    more = f"-# These are {MOST_CHOICES} of {len(plays)} ways. Type more of the move to narrow them."
    return Post(question, footer=more if len(plays) > MOST_CHOICES else "", rows=rows_of(buttons))


SUBJECT = Subject(
    [move, roll, double, show_board],
    {"step": press_step} | tutored({"roll": press_roll, "double": button_for(Double), "confirm": press_confirm}),
)
