"""The private questions that come before an action: is it meant, and which one?"""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import in_board_order
from bot.chat.messages.play.story import resignation_text
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.questions import question
from bot.chat.messages.words import count, link, name
from bot.chat.transport.post import MOST_ROWS, Button, Post, Style, phone_rows
from bot.club.play.call_offs import A_DAY, resignable
from bot.club.play.seats import Seat
from engine.plays import Play
from engine.text import PLAIN_ENGLISH, say

_THINK_AGAIN = "Think again"


def which_play(seat: Seat, text: str, plays: Sequence[Play]) -> Post:
    at = seat.record.id, seat.record.seq
    buttons = [
        Button(str(play), routes.CONFIRM(*at, *tap_of(play.steps)))
        for play in sorted(plays, key=lambda play: in_board_order(play.steps))
    ]
    rows = phone_rows(buttons, PLAIN_ENGLISH)[:MOST_ROWS]
    shown = sum(map(len, rows))
    more = f"-# These are {shown} of {len(plays)} ways. Type more of the move to narrow them."
    return Post(text, footer=more if shown < len(plays) else "", rows=rows)


def passing(seat: Seat, rating: float | None, *, has_lapsed: bool = False) -> Post:
    """`rating` is what losing the match would cost."""
    points = seat.state.cube.value
    text, label = f"Pass, and lose {count(points, 'point')}?", "Pass"
    if seat.would_lose_by(points):
        text = f"Pass, and lose {count(points, 'point')}, and with that the match{_rating_cost(rating)}?"
        label = f"Pass and lose the match{_rating_tag(rating)}"
    button = Button(label, routes.PASS(seat.record.id, seat.record.seq), Style.DANGER)
    return question(_lapse(has_lapsed, "a double") + text, [button], _THINK_AGAIN)


def taking(seat: Seat) -> Post:
    """For a typed yes that may have been meant for something else."""
    text = f"Take, and play for {count(seat.state.cube.value * 2, 'point')}?"
    button = Button(say("Take"), routes.TAKE(seat.record.id, seat.record.seq), Style.SUCCESS)
    return question(_lapse(True, "a double") + text, [button], _THINK_AGAIN)


def answering_resignation(seat: Seat) -> Post:
    """The same."""
    state, at = seat.state, (seat.record.id, seat.record.seq)
    assert state.offer
    buttons = [
        Button(say("Accept resignation"), routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS),
        Button(say("Refuse"), routes.REFUSE_RESIGNATION(*at)),
    ]
    text = _lapse(True, f"an offer to resign {resignation_text(state, state.offer.win)}")
    return question(text, buttons, _THINK_AGAIN)


def resigning(seat: Seat, rating: float | None, call_offs_left: int | None) -> Post:
    state, at = seat.state, (seat.record.id, seat.record.seq)
    if not state.has_played(seat.color):
        text, leave = _leaving(seat, rating, call_offs_left)
        return question(text, [leave], "Keep playing")
    most, wins, buttons = state.most_to_lose(seat.color), resignable(state, seat.color), []
    for win in wins:
        label = f"{'Concede' if win is most else 'Offer'} {resignation_text(state, win)}"
        if seat.would_lose_by(state.cube.value * win):
            label += f" and the match{_rating_tag(rating)}"
        buttons.append(Button(label, routes.RESIGN_GAME(*at, int(win)), Style.DANGER))
    buttons.append(Button(f"Resign the match{_rating_tag(rating)}", routes.RESIGN_MATCH(*at), Style.DANGER))
    lines = ["Resign? Your opponent may refuse an offer." if any(win < most for win in wins) else "Resign?"]
    if wins and seat.would_lose_by(state.cube.value * wins[-1]):  # A phone may cut a long label short.
        lines.append(
            f"Giving up {count(state.away(seat.color.opponent), 'point')} loses the match{_rating_cost(rating)}."
        )
    elif rating is not None:
        lines.append(f"Losing the match costs {count(round(rating), 'rating point')}.")
    return question("\n".join(lines), buttons, "Keep playing")


def next_match(seat: Seat) -> str:
    return f"Next: it is your turn against {name(seat.record.players[seat.color.opponent])}, in {link(seat.record)}"


def _leaving(seat: Seat, rating: float | None, call_offs_left: int | None) -> tuple[str, Button]:
    at = seat.record.id, seat.record.seq
    if seat.record.tournament_id:
        text = "This is a tournament match, so if you leave, your opponent wins it without playing."
        return text, Button(say("Forfeit"), routes.ABORT(*at), Style.DANGER)
    if call_offs_left == 0:
        resign = Button(f"Resign the match{_rating_tag(rating)}", routes.RESIGN_MATCH(*at), Style.DANGER)
        why = f"You have called off {A_DAY} rated matches in 24 hours, so leaving this one is a loss."
        return f"{why} It costs the match{_rating_cost(rating)}.", resign
    text = "You have not played yet, so calling the match off costs nothing."
    if call_offs_left:
        text += f" You may do that with {A_DAY} rated matches in 24 hours, and have {call_offs_left} left."
    return text, Button(say("Call it off"), routes.ABORT(*at), Style.DANGER)


def _lapse(has_lapsed: bool, waiting: str) -> str:
    return f"An earlier offer has lapsed. What waits for you now is {waiting}.\n" if has_lapsed else ""


def _rating_cost(rating: float | None) -> str:
    return "" if rating is None else f" and {count(round(rating), 'rating point')}"


def _rating_tag(rating: float | None) -> str:
    return "" if rating is None else f" (−{rating:.0f} rating)"
