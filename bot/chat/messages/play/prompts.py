"""The private questions that come before an action: is it meant, and which one?"""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.play import controls
from bot.chat.messages.play.story import resignation_text
from bot.chat.messages.words import count
from bot.chat.transport.post import Button, Post, Style, rows_of
from bot.club.play.seats import Seat
from engine.actions import Action, Win
from engine.match import Phase
from engine.plays import Play

_MOST_PLAYS = 25


def tutor_warning(seat: Seat, action: Action, loss: float) -> Post:
    buttons = [
        Button("Think again", routes.DISMISS(), Style.PRIMARY),
        Button("Hint", routes.HINT(seat.record.id, seat.record.seq)),
        Button("Go ahead", controls.insisting_on(seat.record, action)),
    ]
    return Post(
        f"🎓 That looks like a blunder: it gives up {loss:.2f} in equity. Nothing is played yet.", rows=[buttons]
    )


def which_play(seat: Seat, question: str, plays: Sequence[Play]) -> Post:
    at = seat.record.id, seat.record.seq
    buttons = [
        Button(str(play), routes.CONFIRM(*at, *map(controls.step_code, play.steps)))
        for play in controls.in_board_order(plays)[:_MOST_PLAYS]
    ]
    more = f"-# These are {_MOST_PLAYS} of {len(plays)} ways. Type more of the move to narrow them."
    return Post(question, footer=more if len(plays) > _MOST_PLAYS else "", rows=rows_of(buttons))


def passing(seat: Seat) -> Post:
    state = seat.state
    fatal = ", and with that the match" if state.cube.value >= state.away(state.on_roll) else ""
    buttons = [
        Button("Think again", routes.DISMISS()),
        Button("Pass", routes.PASS(seat.record.id, seat.record.seq), Style.DANGER),
    ]
    return Post(f"Pass, and lose {count(state.cube.value, 'point')}{fatal}?", rows=[buttons])


def resigning(seat: Seat) -> Post:
    state, at = seat.state, (seat.record.id, seat.record.seq)
    keep = Button("Keep playing", routes.DISMISS())
    if not state.has_begun and seat.record.tournament_id:
        forfeit = Button("Forfeit", routes.ABORT(*at), Style.DANGER)
        return Post("This is a tournament match, so leaving gives your opponent a walkover.", rows=[[keep, forfeit]])
    if not state.has_begun:
        call_off = Button("Call it off", routes.ABORT(*at), Style.DANGER)
        return Post("Nothing has been played, so calling the match off costs nothing.", rows=[[keep, call_off]])
    most = state.most_to_lose(seat.color)
    wins = [win for win in Win if win <= most and state.length > 1 and state.phase is not Phase.DOUBLED]
    buttons = [
        Button(
            f"{'Concede' if win is most else 'Offer'} {resignation_text(state, win)}",
            routes.RESIGN_GAME(*at, int(win)),
            Style.DANGER,
        )
        for win in wins
    ]
    buttons.append(Button("Resign the match", routes.RESIGN_MATCH(*at), Style.DANGER))
    question = "Resign? Your opponent may refuse an offer." if most > Win.SINGLE and wins else "Resign?"
    return Post(question, rows=rows_of([keep, *buttons], 2))
