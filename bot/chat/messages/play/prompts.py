"""The private questions that come before an action: is it meant, and which one?"""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.play.move_buttons import in_board_order
from bot.chat.messages.play.story import noted, resignation_offer
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.questions import question
from bot.chat.messages.words import link, name, small
from bot.chat.transport.post import MOST_ROWS, Button, Post, Style, phone_rows
from bot.club.play.call_offs import A_DAY, resignable
from bot.club.play.seats import Seat
from engine.actions import Win
from engine.plays import Play
from engine.text import (
    PLAIN_ENGLISH,
    Text,
    Words,
    laid_out,
    lines,
    plural,
    say,
    sentences,
)

# Translators: a button that closes a question without doing anything.
_THINK_AGAIN = say("Think again")
_KEEP_PLAYING = say("Keep playing")
_DOUBLE_WAITS = say("An earlier offer has lapsed. What waits for you now is a double.")
_CONCESSIONS = {
    # Translators: this and the next two are buttons, which give the game up at once. Keep them short, since the cost
    # follows. A single game is the plain loss, and a backgammon the triple one.
    Win.SINGLE: say("Concede a single game"),
    Win.GAMMON: say("Concede a gammon"),
    Win.BACKGAMMON: say("Concede a backgammon"),
}
_OFFERS = {
    # Translators: this and the next are buttons, which offer to lose that much. The opponent may refuse.
    Win.SINGLE: say("Offer a single game"),
    Win.GAMMON: say("Offer a gammon"),
}


def which_play(seat: Seat, text: Words, plays: Sequence[Play]) -> Post:
    at = seat.record.id, seat.record.seq
    buttons = [
        Button(str(play), routes.CONFIRM(*at, *tap_of(play.steps)))
        for play in sorted(plays, key=lambda play: in_board_order(play.steps))
    ]
    rows = phone_rows(buttons, PLAIN_ENGLISH)[:MOST_ROWS]
    shown = sum(map(len, rows))
    # Translators: the count is of all the ways to finish the move, and only some have a button.
    more = plural(
        "These are {shown} of {count} way. Type more of the move to narrow them.",
        "These are {shown} of {count} ways. Type more of the move to narrow them.",
        len(plays),
        shown=shown,
    )
    return Post(text, footer=small(more if shown < len(plays) else None), rows=rows)


def passing(seat: Seat, rating: float | None, *, has_lapsed: bool = False) -> Post:
    """`rating` is what losing the match would cost."""
    points = seat.state.cube.value
    if seat.would_lose_by(points):
        asked = plural(
            "Pass, and lose {count} point, and with that the match?",
            "Pass, and lose {count} points, and with that the match?",
            points,
        )
        text, label = sentences(asked, _rating_cost(rating)), _with_rating(say("Pass and lose the match"), rating)
    else:
        text = plural("Pass, and lose {count} point?", "Pass, and lose {count} points?", points)
        # Translators: a button, which refuses a double.
        label = say("Pass")
    button = Button(label, routes.PASS(seat.record.id, seat.record.seq), Style.DANGER)
    return question(lines(_DOUBLE_WAITS if has_lapsed else None, text), [button], _THINK_AGAIN)


def taking(seat: Seat) -> Post:
    """For a typed yes that may have been meant for something else."""
    text = plural("Take, and play for {count} point?", "Take, and play for {count} points?", seat.state.cube.value * 2)
    button = Button(say("Take"), routes.TAKE(seat.record.id, seat.record.seq), Style.SUCCESS)
    return question(lines(_DOUBLE_WAITS, text), [button], _THINK_AGAIN)


def answering_resignation(seat: Seat) -> Post:
    """The same."""
    state, at = seat.state, (seat.record.id, seat.record.seq)
    assert state.offer
    buttons = [
        Button(say("Accept resignation"), routes.ACCEPT_RESIGNATION(*at), Style.SUCCESS),
        Button(say("Refuse"), routes.REFUSE_RESIGNATION(*at)),
    ]
    lapse = say("An earlier offer has lapsed. What waits for you now is an offer to resign.")
    offer = resignation_offer(seat.record, state, state.offer.by, state.offer.win)
    return question(lines(lapse, offer), buttons, _THINK_AGAIN)


def resigning(seat: Seat, rating: float | None, call_offs_left: int | None) -> Post:
    state = seat.state
    if not state.has_played(seat.color):
        text, leave = _leaving(seat, rating, call_offs_left)
        return question(text, [leave], _KEEP_PLAYING)
    most, wins = state.most_to_lose(seat.color), resignable(state, seat.color)
    buttons = [*(_resign_game(seat, win, rating) for win in wins), _resign_match(seat, rating)]
    asked = say("Resign? Your opponent may refuse an offer.") if any(win < most for win in wins) else say("Resign?")
    warning = None
    if wins and seat.would_lose_by(state.cube.value * wins[-1]):  # A phone may cut a long label short.
        warning = plural(
            "Giving up {count} point loses the match.",
            "Giving up {count} points loses the match.",
            state.away(seat.color.opponent),
        )
    return question(lines(asked, sentences(warning, _rating_cost(rating))), buttons, _KEEP_PLAYING)


def next_match(seat: Seat) -> Text:
    rival = name(seat.record.players[seat.color.opponent])
    # Translators: Discord shows the link as a channel's name.
    return say("Next: it is your turn against {name}, in {link}", name=rival, link=link(seat.record))


def _resign_game(seat: Seat, win: Win, rating: float | None) -> Button:
    points, labels = seat.state.cube.value * win, _OFFERS if win < seat.state.most_to_lose(seat.color) else _CONCESSIONS
    # Translators: points of the match's score.
    label = noted(labels[win], plural("{count} point", "{count} points", points))
    if seat.would_lose_by(points):
        # Translators: added to a button such as "Concede a gammon (2 points)". Keep it short.
        label = laid_out("{} · {}", label, _with_rating(say("loses the match"), rating))
    return Button(label, routes.RESIGN_GAME(seat.record.id, seat.record.seq, int(win)), Style.DANGER)


def _resign_match(seat: Seat, rating: float | None) -> Button:
    route = routes.RESIGN_MATCH(seat.record.id, seat.record.seq)
    return Button(_with_rating(say("Resign the match"), rating), route, Style.DANGER)


def _leaving(seat: Seat, rating: float | None, call_offs_left: int | None) -> tuple[Words, Button]:
    at = seat.record.id, seat.record.seq
    if seat.record.tournament_id:
        why = say("This is a tournament match, so if you leave, your opponent wins it without playing.")
        return why, Button(say("Forfeit"), routes.ABORT(*at), Style.DANGER)
    if call_offs_left == 0:
        why = plural(
            "You have called off {count} rated match in 24 hours, so leaving this one is a loss.",
            "You have called off {count} rated matches in 24 hours, so leaving this one is a loss.",
            A_DAY,
        )
        return sentences(why, _rating_cost(rating)), _resign_match(seat, rating)
    text: Words = say("You have not played yet, so calling the match off costs nothing.")
    if call_offs_left:
        text = sentences(
            text,
            plural(
                "You may do that with {count} rated match in 24 hours.",
                "You may do that with {count} rated matches in 24 hours.",
                A_DAY,
            ),
            # Translators: how many more matches the player may call off.
            plural("You have {count} left.", "You have {count} left.", call_offs_left),
        )
    return text, Button(say("Call it off"), routes.ABORT(*at), Style.DANGER)


def _rating_cost(rating: float | None) -> Text | None:
    if rating is None:
        return None
    return plural(
        "Losing the match costs {count} rating point.", "Losing the match costs {count} rating points.", round(rating)
    )


def _with_rating(label: Text, rating: float | None) -> Text:
    # Translators: in brackets on a button: the rating points that it costs. Keep it short.
    return noted(label, None if rating is None else say("−{points} rating", points=round(rating)))
