"""The private questions that come before an action: is it meant, and which one?"""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import in_board_order
from bot.chat.messages.play.story import resignation_text
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.words import count, link, name
from bot.chat.transport.post import Button, Post, Style, rows_of
from bot.club.play.call_offs import A_DAY
from bot.club.play.seats import Seat
from engine.actions import Action, Double, Move, Pass, Roll, Take, Win
from engine.match import Phase
from engine.plays import Play

_MOST_PLAYS = 25
_ANYWAY = {Roll: routes.ROLL_ANYWAY, Double: routes.DOUBLE_ANYWAY, Take: routes.TAKE_ANYWAY, Pass: routes.PASS_ANYWAY}
_THINK_AGAIN = Button("Think again", routes.DISMISS())


def tutor_warning(seat: Seat, action: Action, loss: float) -> Post:
    at = seat.record.id, seat.record.seq
    anyway = (
        routes.CONFIRM_ANYWAY(*at, *tap_of(action.steps)) if isinstance(action, Move) else _ANYWAY[type(action)](*at)
    )
    buttons = [
        Button("Think again", routes.DISMISS(), Style.PRIMARY),
        Button("Hint", routes.HINT(*at)),
        Button("Go ahead", anyway),
    ]
    return Post(
        f"🎓 That looks like a blunder: it gives up {loss:.2f} in equity. Nothing is played yet.", rows=[buttons]
    )


def which_play(seat: Seat, question: str, plays: Sequence[Play]) -> Post:
    at = seat.record.id, seat.record.seq
    buttons = [
        Button(str(play), routes.CONFIRM(*at, *tap_of(play.steps)))
        for play in sorted(plays, key=lambda play: in_board_order(play.steps))[:_MOST_PLAYS]
    ]
    more = f"-# These are {_MOST_PLAYS} of {len(plays)} ways. Type more of the move to narrow them."
    return Post(question, footer=more if len(plays) > _MOST_PLAYS else "", rows=rows_of(buttons))


def passing(seat: Seat, rating: float | None, *, has_lapsed: bool = False) -> Post:
    """`rating` is what losing the match would cost."""
    points = seat.state.cube.value
    question, label = f"Pass, and lose {count(points, 'point')}?", "Pass"
    if seat.would_lose_by(points):
        question = f"Pass, and lose {count(points, 'point')}, and with that the match{_rating_cost(rating)}?"
        label = f"Pass and lose the match{_rating_tag(rating)}"
    button = Button(label, routes.PASS(seat.record.id, seat.record.seq), Style.DANGER)
    return Post(_lapse(has_lapsed, "a double") + question, rows=[[_THINK_AGAIN, button]])


def taking(seat: Seat) -> Post:
    """For a typed yes that may have been meant for something else."""
    question = f"Take, and play for {seat.state.cube.value * 2}?"
    button = Button("Take", routes.TAKE(seat.record.id, seat.record.seq), Style.SUCCESS)
    return Post(_lapse(True, "a double") + question, rows=[[_THINK_AGAIN, button]])


def answering_resignation(seat: Seat) -> Post:
    """The same."""
    state, at = seat.state, (seat.record.id, seat.record.seq)
    assert state.offer
    buttons = [
        _THINK_AGAIN,
        Button("Accept resignation", routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS),
        Button("Refuse", routes.REFUSE_RESIGNATION(*at)),
    ]
    return Post(_lapse(True, f"an offer to resign {resignation_text(state, state.offer.win)}"), rows=[buttons])


def resigning(seat: Seat, rating: float | None, call_offs_left: int | None) -> Post:
    state, at = seat.state, (seat.record.id, seat.record.seq)
    keep = Button("Keep playing", routes.DISMISS())
    if not state.has_played(seat.color):
        return _leaving(seat, rating, call_offs_left, keep)
    most = state.most_to_lose(seat.color)
    wins = [win for win in Win if win <= most and state.length > 1 and state.phase is not Phase.DOUBLED]
    buttons = [keep]
    for win in wins:
        label = f"{'Concede' if win is most else 'Offer'} {resignation_text(state, win)}"
        if seat.would_lose_by(state.cube.value * win):
            label += f" and the match{_rating_tag(rating)}"
        buttons.append(Button(label, routes.RESIGN_GAME(*at, int(win)), Style.DANGER))
    buttons.append(Button(f"Resign the match{_rating_tag(rating)}", routes.RESIGN_MATCH(*at), Style.DANGER))
    lines = ["Resign? Your opponent may refuse an offer." if most > Win.SINGLE and wins else "Resign?"]
    if wins and seat.would_lose_by(state.cube.value * most):  # A phone may cut a long label short.
        lines.append(
            f"Giving up {count(state.away(seat.color.opponent), 'point')} loses the match{_rating_cost(rating)}."
        )
    elif rating is not None:
        lines.append(f"Losing the match costs {count(round(rating), 'rating point')}.")
    return Post("\n".join(lines), rows=rows_of(buttons, 1))


def next_match(seat: Seat) -> str:
    return f"Next: it is your turn against {name(seat.record.players[seat.color.opponent])}, in {link(seat.record)}"


def _leaving(seat: Seat, rating: float | None, call_offs_left: int | None, keep: Button) -> Post:
    at = seat.record.id, seat.record.seq
    if seat.record.tournament_id:
        forfeit = Button("Forfeit", routes.ABORT(*at), Style.DANGER)
        return Post("This is a tournament match, so leaving gives your opponent a walkover.", rows=[[keep, forfeit]])
    if call_offs_left == 0:
        resign = Button(f"Resign the match{_rating_tag(rating)}", routes.RESIGN_MATCH(*at), Style.DANGER)
        why = f"You have called off {A_DAY} rated matches in 24 hours, so leaving this one is a loss."
        return Post(f"{why} It costs the match{_rating_cost(rating)}.", rows=[[keep], [resign]])
    text = "You have not played yet, so calling the match off costs nothing."
    if call_offs_left:
        text += f" You may do that with {A_DAY} rated matches in 24 hours, and have {call_offs_left} left."
    return Post(text, rows=[[keep, Button("Call it off", routes.ABORT(*at), Style.DANGER)]])


def _lapse(has_lapsed: bool, waiting: str) -> str:
    return f"An earlier offer has lapsed. What waits for you now is {waiting}.\n" if has_lapsed else ""


def _rating_cost(rating: float | None) -> str:
    return "" if rating is None else f" and {count(round(rating), 'rating point')}"


def _rating_tag(rating: float | None) -> str:
    return "" if rating is None else f" (−{rating:.0f} rating)"
