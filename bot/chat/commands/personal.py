"""A member's own matches and preferences."""

from typing import Literal

from discord import ButtonStyle, app_commands

from bot.chat.clicks import Subject
from bot.chat.messages.board import style_of
from bot.chat.messages.words import link, name, when
from bot.chat.post import Button, Post, board_picture
from bot.chat.reply import Reply, answered
from bot.club.play import seats
from bot.club.play.seats import Seat
from bot.club.servers import members
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION

_MOST_LISTED = 6
"""A line with a link and a long name runs to 300 characters, and a message holds 2,000."""


@app_commands.command(description="List your matches in this server")
@answered
async def games(reply: Reply) -> None:
    mine = sorted(await seats.all_of(reply.club, reply.member), key=lambda seat: not seat.state.waits_for(seat.color))
    if not mine:
        await reply.whisper("You have no match in progress here. `/challenge` starts one.")
    for start in range(0, len(mine), _MOST_LISTED):
        await reply.whisper("\n".join(map(_game_line, mine[start : start + _MOST_LISTED])))


def _game_line(seat: Seat) -> str:
    state, rival = seat.state, seat.color.opponent
    turn = "**your turn**" if state.to_act is seat.color else "their turn"
    if seat.record.pause:
        turn = f"**paused**: `/resume` match {seat.record.id} in a channel that works"
    elif seat.record.clock.deadline and not seat.record.against_computer:
        turn += f", ends {when(seat.record.clock.deadline)}"
    if state.offer and state.offer.by is rival:
        turn += " · **they offer to resign**"
    score = f"{state.score[seat.color]}–{state.score[rival]} to {state.length}"
    return f"- {link(seat.record)} vs {name(seat.record.players[rival])} · {score} · {turn}"


@app_commands.command(description="Choose how your board looks, and whether you are pinged")
@app_commands.describe(
    my_side_at_bottom="Turn the board so that your home is at the bottom, whichever colour you play",
    home_board="The side on which you bear off",
    high_contrast="Stronger colours",
    pings="Mention you when it is your turn",
)
@answered
async def preferences(
    reply: Reply,
    my_side_at_bottom: bool | None = None,
    home_board: Literal["left", "right"] | None = None,
    high_contrast: bool | None = None,
    pings: bool | None = None,
) -> None:
    reply.count_as_heavy()
    changes = {
        "own_side_bottom": my_side_at_bottom,
        "home_left": home_board == "left" if home_board else None,
        "high_contrast": high_contrast,
        "pings": pings,
    }
    chosen = await members.change_preferences(
        reply.club, reply.member, {key: value for key, value in changes.items() if value is not None}
    )
    switch = {True: "on", False: "off"}
    text = (
        f"### Your preferences in this server\n"
        f"- My side at the bottom: **{switch[chosen.own_side_bottom]}**\n"
        f"- Home board: **{'left' if chosen.home_left else 'right'}**\n"
        f"- High contrast: **{switch[chosen.high_contrast]}**\n"
        f"- Turn pings: **{switch[chosen.pings]}**"
    )
    sample = await board_picture(Scene(STARTING_POSITION, Color.RED, style=style_of(chosen)))
    await reply.whisper(Post(text, sample, "-# Your board when you play Red."))


@app_commands.command(name="forget-me", description="Remove your name and Discord id from the bot, in every server")
@answered
async def forget_me(reply: Reply) -> None:
    buttons = [Button("Keep my data", ("dismiss",)), Button("Forget me", ("forget-me",), ButtonStyle.danger)]
    text = (
        "This cannot be undone. In **every server**, it resigns your matches in progress, takes you off the "
        "leaderboard, and removes your name and Discord id. Your opponents keep their results, against a "
        '"Former member". If you play again, you start afresh. Messages already in Discord stay there.'
    )
    await reply.whisper(Post(text, rows=[buttons]))


async def confirm_forget_me(reply: Reply) -> None:
    await members.forget(reply.club, reply.member.user_id)
    reply.bot.post_owed()
    await reply.close_prompt("You are forgotten. Thank you for playing.")


SUBJECT = Subject([games, preferences, forget_me], {"forget-me": confirm_forget_me})
