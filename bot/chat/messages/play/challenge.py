"""A challenge, open and closed."""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.errors import show_board_button
from bot.chat.messages.questions import question
from bot.chat.messages.words import (
    call,
    labelled,
    level_text,
    name,
    pings,
    series_text,
    small,
    terms_text,
    when,
)
from bot.chat.transport.post import Button, Menu, Pings, Post, Style, rows_of
from bot.model.challenges import Challenge, Fate
from bot.model.levels import Level
from bot.model.matches import MatchRecord
from engine.text import (
    Text,
    Words,
    joined,
    laid_out,
    lines,
    plural,
    say,
    say_as,
    sentences,
)

_MOST_LISTED = 9
_FATES: dict[Fate | None, Text] = {
    # Translators: in this and the next two, "it" is a challenge.
    Fate.DECLINED: say("It was declined."),
    Fate.CANCELLED: say("It was cancelled."),
    Fate.EXPIRED: say("It expired unanswered."),
}


def offer(challenge: Challenge, alerted: Sequence[int] = (), meanwhile: Level | None = None) -> Post:
    """`meanwhile` is the computer's level to suggest."""
    challenger, opponent = challenge.challenger, challenge.opponent
    buttons = [Button(say("Accept"), routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)]
    if opponent:
        buttons.append(Button(say("Decline"), routes.DECLINE_CHALLENGE(challenge.id)))
    if challenge.is_brief:
        # Translators: keeps a challenge open for longer.
        buttons.append(Button(say("Renew"), routes.RENEW_CHALLENGE(challenge.id)))
    buttons.append(Button(say_as("a challenge", "Cancel"), routes.CANCEL_CHALLENGE(challenge.id)))
    notes: list[Words] = []
    suggestion = []
    if opponent and challenge.is_rematch:
        notes.append(series_text((name(challenger), name(opponent)), challenge.series, challenge.venue.home))
    if meanwhile:
        # Translators: "it" is a challenge.
        notes.append(say("Nobody has taken it yet. It stays open if you play the computer meanwhile."))
        route = routes.COMPUTER(list(Level).index(meanwhile))
        suggestion = [Button(say("Play the computer ({level})", level=meanwhile.label), route)]
    if alerted:
        notes.append(small(laid_out("🔔 {}", " ".join(f"<@{each}>" for each in alerted))))
    terms = joined(" · ", [terms_text(challenge.terms), say("in a new thread") if challenge.thread else None])
    # Translators: of a challenge. Discord words "when" for the reader, like "in 10 minutes".
    expiry = say("Expires {when}", when=when(challenge.expires_at))
    return Post(
        lines(laid_out("🎲 {}", _invitation(challenge)), terms),
        footer=lines(*notes, small(expiry)),
        rows=[buttons, suggestion],
        pings=pings(opponent, by=challenger) if opponent else Pings(alerted, by=challenger.user_id),
        name=f"challenge-{challenge.id}",
    )


def closed(challenge: Challenge, record: MatchRecord | None = None) -> Post:
    """`record` is the match that it led to."""
    challenger, opponent = name(challenge.challenger), challenge.opponent
    if opponent:
        made = say("{challenger} challenged {opponent}", challenger=challenger, opponent=name(opponent))
    else:
        made = say("{challenger} challenged anyone", challenger=challenger)
    fate: Words = (
        say("{name} accepted.", name=name(opponent or record.players.red)) if record else _FATES[challenge.fate]
    )
    if record and record.where != challenge.venue.channel_id:
        # Translators: "they" are the two players.
        fate = sentences(fate, say("They play in {channel}.", channel=f"<#{record.where}>"))
    terms, user_id, again = challenge.terms, challenge.challenger.user_id, []
    if challenge.fate is Fate.EXPIRED and challenge.is_brief and user_id:
        numbers = user_id, terms.length, int(terms.rated), terms.pace.turn_seconds, int(challenge.thread)
        again = [Button(say("Renew"), routes.OFFER_AGAIN(*numbers))]
    elif record and not record.place.takes_unprompted_posts:
        again = [show_board_button(record)]
    return Post(lines(laid_out("🎲 {}", labelled(made, terms_text(terms))), fate), rows=[again])


def which(challenges: Sequence[Challenge], *, yes: bool) -> Post:
    shown = list(enumerate(challenges[:_MOST_LISTED], 1))
    if yes:
        asked = say("Which challenge do you accept?")
        buttons = [
            Button(say("Accept {number}", number=number), routes.ACCEPT_CHALLENGE(each.id)) for number, each in shown
        ]
    else:
        asked = say("Which challenge do you decline?")
        buttons = [
            Button(say("Decline {number}", number=number), routes.DECLINE_CHALLENGE(each.id)) for number, each in shown
        ]
    items = [laid_out("{}. {}", number, labelled(name(each.challenger), _terms(each))) for number, each in shown]
    # Translators: of challenges. The count is of those shown, which is 9.
    more = plural(
        "This is the oldest {count} of {total}.",
        "These are the oldest {count} of {total}.",
        len(shown),
        total=len(challenges),
    )
    return Post(
        lines(asked, *items), footer=small(more if challenges[_MOST_LISTED:] else None), rows=rows_of(buttons, 3)
    )


def ask_first(challenge: Challenge, *, yes: bool) -> Post:
    """For a typed answer that may have been meant for something else."""
    answer = Button(say("Accept"), routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)
    if not yes:
        answer = Button(say("Decline"), routes.DECLINE_CHALLENGE(challenge.id))
    # Translators: the terms of a challenge follow.
    doubt = say("This may not be the offer that you saw. {name} offers:", name=name(challenge.challenger))
    return question(lines(doubt, _terms(challenge)), [answer], say("Not now"))


TERMS_LEFT_OUT = say("Ratings and clocks need a server that I am in, so this challenge has neither.")


def nobody_to_play(*, is_forced_private: bool) -> Post:
    if is_forced_private:
        why = say(
            "In this channel Discord shows my answers to you alone, so an opponent could not see the board. "
            "That is because you may not use external apps here, or may not send messages. "
            "You can play a friend in a DM, or ask an admin to add me to this server."
        )
    else:
        # Translators: Add App is Discord's own button, so call it what Discord does in your language.
        why = say(
            "Only you and I are in this chat. To play a friend, press my name and **Add App**. "
            "Then use `/challenge` in your chat with them, or in a server."
        )
    return Post(lines(why, say("You can play the computer here.")), rows=[[computer_menu()]])


def computer_menu() -> Menu:
    return Menu(
        say("Play the computer…"), {routes.COMPUTER(number): level_text(level) for number, level in enumerate(Level)}
    )


def _invitation(challenge: Challenge) -> Text:
    challenger = name(challenge.challenger)
    if not challenge.opponent:
        return say("{challenger} challenges anyone to backgammon.", challenger=challenger)
    opponent = call(challenge.opponent)
    if challenge.tournament_id:
        # Translators: a fixture is the match that two players of a league are due to play.
        return say(
            "{challenger} challenges {opponent} to their fixture in tournament {number}.",
            challenger=challenger,
            opponent=opponent,
            number=challenge.tournament_id,
        )
    return say("{challenger} challenges {opponent} to backgammon.", challenger=challenger, opponent=opponent)


def _terms(challenge: Challenge) -> Words:
    number = challenge.tournament_id
    fixture = say("a fixture in tournament {number}", number=number) if number else None
    return joined(" · ", [terms_text(challenge.terms), fixture])
