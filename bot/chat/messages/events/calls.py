"""What a tournament asks of its players and its organiser, beside its overview."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.events.nights import enter_result_button
from bot.chat.messages.words import call, labelled, name, plain_name, shown_name, title, when
from bot.chat.transport.post import Button, Pings, Post, Style, flowing
from bot.club.tournaments.champions import Handover
from bot.club.tournaments.reminders import Reminder
from bot.model.players import Player
from bot.model.tournaments import Call, Stage, Tournament
from engine.text import Text, Words, joined, laid_out, plural, say, sentences

_NAME_ON_A_BUTTON = 40


def reminder(owed: Reminder) -> list[Post]:
    """As many posts as it takes."""
    event, players = owed.tournament, owed.players
    key, named = f"reminder-{event.id}-{event.stage.value}-{event.remind_at}", title(event.called)
    if event.stage is Stage.RUNNING:
        # Translators: {tournament} is always a title, which cannot be inflected. {when} is such as "in 3 days".
        text = say(
            "{tournament} ends {when}. These are the opponents that each of you has left:",
            tournament=named,
            when=when(event.ends_at or 0),
        )
        listing = [Line(labelled(call(each), _opponents(event, each)), [each]) for each in players]
        return in_posts(_alarm(text), listing, key, rows=[[play_button(event)]])
    if event.is_checking_in:
        # Whatever their preference, since silence costs them their place.
        players = [replace(each, preferences=replace(each.preferences, pings=True)) for each in players]
        # Translators: {when} is such as "in 15 minutes". To check in is to say that you are there.
        text = say(
            "{tournament} starts {when}. Check in now, or it starts without you.",
            tournament=named,
            when=when(event.due_at),
        )
        button = check_in_button(event)
    else:
        text = say("A new season is open: {tournament}. To keep your place, confirm.", tournament=named)
        if event.starts_itself:
            # Translators: {when} is such as "in 2 days".
            text = say(
                "A new season is open: {tournament}. To keep your place, confirm before it starts {when}.",
                tournament=named,
                when=when(event.due_at),
            )
        button = Button(say("I'm staying"), routes.JOIN(event.id), Style.SUCCESS)
    return in_posts(_alarm(text), [Line(call(each), [each]) for each in players], key, separator=", ", rows=[[button]])


def call_over(made: Call, event: Tournament) -> Post:
    """In place of a reminder."""
    named = title(event.called)
    if event.stage is Stage.CANCELLED:
        # Translators: a call is a reminder that asked a tournament's players to check in, stay or play.
        text = say("This call is over: {tournament} is cancelled.", tournament=named)
    elif event.stage is made.stage:
        # Translators: a call is a reminder to a tournament's players.
        text = say("This call for {tournament} is out of date.", tournament=named)
    elif made.stage is Stage.SIGN_UP:
        text = say("This call is over: {tournament} has started.", tournament=named)
    else:
        text = say("This call is over: {tournament} has ended.", tournament=named)
    return Post(_alarm(text))


def fixtures_left(event: Tournament, opponents: list[Player]) -> Post:
    # Translators: {when} is such as "in 3 days".
    text = say(
        "In {tournament}, which ends {when}, you have yet to play: {opponents}",
        tournament=title(event.called),
        when=when(event.ends_at or 0),
        opponents=joined(", ", map(name, opponents)),
    )
    return Post(text, rows=[[play_button(event)]])


def which_fixture(event: Tournament, opponents: dict[int, Player]) -> Post:
    buttons = [
        Button(plain_name(player.called, _NAME_ON_A_BUTTON), routes.OFFER_FIXTURE(event.id, seeding))
        for seeding, player in opponents.items()
    ]
    text = plural(
        "You have {count} opponent left to play in {tournament}. Whom do you challenge?",
        "You have {count} opponents left to play in {tournament}. Whom do you challenge?",
        len(opponents),
        tournament=title(event.called),
    )
    return Post(text, rows=[flowing(buttons)], is_layout=True)


def extended(event: Tournament, ends_at: float) -> Post:
    # Translators: {date} is a date with its time, and {when} is the same moment, as in "in 3 days".
    text = say(
        "{tournament} now ends {date}, {when}.",
        tournament=title(event.called),
        date=when(ends_at, "f"),
        when=when(ends_at),
    )
    return Post(text)


def break_changed(event: Tournament, now: float) -> Post:
    named = title(event.called)
    state = laid_out("▶️ {}", say("The pause of {tournament} is over, and its clocks run again.", tournament=named))
    if event.break_until > now:
        paused = say(
            "{tournament} is paused until {date}. Anyone who likes can still play.",
            tournament=named,
            date=when(event.break_until, "f"),
        )
        state = laid_out("⏸️ {}", paused)
    if not event.ends_at or event.is_closed(now):
        return Post(state)
    # Translators: of a league. {date} is a date with its time.
    return Post(sentences(state, say("It now ends {date}.", date=when(event.ends_at, "f"))))


def role_not_moved(handover: Handover) -> Post:
    chooser = handover.chooser.user_id if handover.chooser else None
    # Translators: Manage Roles is a permission: use Discord's own name for it.
    text = say(
        "I could not give the champion's role to the winner of {tournament}. "
        "I need Manage Roles, and a role of my own above that one. "
        "If it was deleted, choose another with `/admin champion`. I will not say this again.",
        tournament=title(handover.tournament.called),
    )
    return Post(
        labelled(f"<@{chooser}>", text) if chooser else text,
        pings=Pings([chooser] if chooser else (), by=None),
        name=f"role-{handover.role.role_id}-{handover.tournament.id}-{handover.winner.id if handover.winner else 0}",
    )


def check_in_button(event: Tournament) -> Button:
    # Translators: to say that you are there, just before a tournament starts.
    return Button(say("Check in"), routes.CHECK_IN(event.id), Style.PRIMARY)


def play_button(event: Tournament) -> Button:
    if event.is_over_the_board:
        return enter_result_button(event)
    # Translators: a fixture is a match that a tournament's schedule gives two players.
    return Button(say("Play a fixture…"), routes.FIXTURES(event.id), Style.PRIMARY)


def _alarm(text: Text) -> Text:
    return laid_out("⏰ {}", text)


def _opponents(event: Tournament, player: Player) -> Words:
    left = event.opponents_left(seeding).values() if (seeding := event.seeding_of(player.id)) else ()
    return joined(", ", (shown_name(each.called, user_id=each.user_id) for each in left))
