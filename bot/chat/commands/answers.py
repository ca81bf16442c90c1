"""Saying yes or no: to a double, a resignation or a challenge."""

from discord import ButtonStyle, app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.acting import button_for, perform, seat_at, tutored
from bot.chat.commands.challenge import accept_challenge, decline_challenge
from bot.chat.messages.words import count
from bot.chat.post import Button, Post
from bot.chat.reply import Reply, answered
from bot.club.errors import Refusal
from bot.club.play import challenges, seats
from engine.actions import AcceptResignation, Pass, RefuseResignation, Take
from engine.match import Phase
from engine.rules import expect


@app_commands.command(description="Take a double, or accept a resignation or a challenge")
@answered
async def accept(reply: Reply) -> None:
    await _answer(reply, yes=True)


@app_commands.command(description="Pass a double, or refuse a resignation or a challenge")
@answered
async def decline(reply: Reply) -> None:
    await _answer(reply, yes=False)


async def _answer(reply: Reply, *, yes: bool) -> None:
    waiting = await challenges.waiting_for(reply.club, reply.member, reply.channel_id)
    if seat := await seats.in_channel_if_any(reply.club, reply.member, reply.channel_id):
        state, color = seat.state, seat.color
        if state.phase is Phase.DOUBLED and state.to_act is color:
            if not yes and any(each.opponent for each in waiting):
                # They may have meant the challenge, and a pass cannot be taken back.
                return await ask_pass(reply, seat.record.id, seat.record.seq)
            return await perform(reply, seat, Take(color) if yes else Pass(color))
        if state.offer and state.offer.by is not color:
            return await perform(reply, seat, AcceptResignation(color) if yes else RefuseResignation(color))
    if not waiting:
        raise Refusal("No double, resignation or challenge is waiting for your answer in this channel.")
    if len(waiting) > 1:
        raise Refusal("Several challenges are open to you here. Use the buttons under the one you mean.")
    return await (accept_challenge if yes else decline_challenge)(reply, waiting[0].id)


async def ask_pass(reply: Reply, match_id: int, seq: int) -> None:
    seat = await seat_at(reply, match_id, seq)
    state = seat.state
    expect(state, seat.color, Phase.DOUBLED)
    fatal = ", and with that the match" if state.cube.value >= state.away(state.on_roll) else ""
    buttons = [
        Button("Think again", ("dismiss",)),
        Button("Pass", ("pass", match_id, seq), ButtonStyle.danger),
    ]
    await reply.whisper(Post(f"Pass, and lose {count(state.cube.value, 'point')}{fatal}?", rows=[buttons]))


async def dismiss(reply: Reply) -> None:
    await reply.close_prompt("Nothing was changed.")


SUBJECT = Subject(
    [accept, decline],
    {
        **tutored({"take": button_for(Take), "pass": button_for(Pass)}),
        "ask-pass": ask_pass,
        "accept-resignation": button_for(AcceptResignation),
        "refuse-resignation": button_for(RefuseResignation),
        "dismiss": dismiss,
    },
)
