"""Resigning a game or the match, and calling a match off."""

from typing import Literal

from discord import ButtonStyle, app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.acting import button_for, perform, seat_at, seat_here
from bot.chat.messages.story import resignation_text
from bot.chat.post import Button, Post, rows_of
from bot.chat.reply import Reply, answered
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.play.seats import Seat
from engine.actions import Abort, OfferResignation, ResignMatch, Win
from engine.match import Phase


@app_commands.command(description="Resign the game or the match; before the first play, call it off for free")
@app_commands.describe(what="What you give up; once play has begun, leave this out to see what each would cost")
@answered
async def resign(reply: Reply, what: Literal["single", "gammon", "backgammon", "match"] | None = None) -> None:
    seat = await seat_here(reply)
    if not seat.state.has_begun and (what == "match" or not seat.record.tournament_id):
        await perform(reply, seat, Abort(seat.color))
    elif what == "match":
        await perform(reply, seat, ResignMatch(seat.color))
    elif what and seat.state.has_begun:
        await perform(reply, seat, OfferResignation(seat.color, Win[what.upper()]))
    else:
        await reply.whisper(_choices(seat))


async def ask_resign(reply: Reply, match_id: int) -> None:
    seat = seats.of(await seats.match_of_server(reply.club, reply.member.guild_id, match_id), reply.member)
    if seat.state.is_over:
        raise Refusal("That match is over.")
    await reply.whisper(_choices(seat))


async def resign_game(reply: Reply, match_id: int, seq: int, win: int) -> None:
    seat = await seat_at(reply, match_id, seq)
    await perform(reply, seat, OfferResignation(seat.color, Win(win)))


def _choices(seat: Seat) -> Post:
    state, at = seat.state, (seat.record.id, seat.record.seq)
    keep = Button("Keep playing", ("dismiss",))
    if not state.has_begun and seat.record.tournament_id:
        forfeit = Button("Forfeit", ("abort", *at), ButtonStyle.danger)
        return Post("This is a tournament match, so leaving gives your opponent a walkover.", rows=[[keep, forfeit]])
    if not state.has_begun:
        call_off = Button("Call it off", ("abort", *at), ButtonStyle.danger)
        return Post("Nothing has been played, so calling the match off costs nothing.", rows=[[keep, call_off]])
    most = state.most_to_lose(seat.color)
    wins = [win for win in Win if win <= most and state.length > 1 and state.phase is not Phase.DOUBLED]
    buttons = [
        Button(
            f"{'Concede' if win is most else 'Offer'} {resignation_text(state, win)}",
            ("resign-game", *at, int(win)),
            ButtonStyle.danger,
        )
        for win in wins
    ]
    buttons.append(Button("Resign the match", ("resign-match", *at), ButtonStyle.danger))
    question = "Resign? Your opponent may refuse an offer." if most > Win.SINGLE and wins else "Resign?"
    return Post(question, rows=rows_of([keep, *buttons], 2))


SUBJECT = Subject(
    [resign],
    {
        "ask-resign": ask_resign,
        "resign-game": resign_game,
        "resign-match": button_for(ResignMatch),
        "abort": button_for(Abort),
    },
)
