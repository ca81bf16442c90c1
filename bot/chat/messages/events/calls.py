"""What a tournament asks of its players and its organiser, beside its overview."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.events.nights import enter_result_button
from bot.chat.messages.words import call, count, literal, name, one_line, title, when
from bot.chat.transport.post import Button, Pings, Post, Style, flowing
from bot.club.tournaments.champions import Handover
from bot.club.tournaments.reminders import Reminder
from bot.model.players import Player
from bot.model.tournaments import Call, Stage, Tournament
from engine.text import say

_NAME_ON_A_BUTTON = 40


def reminder(owed: Reminder) -> list[Post]:
    """As many posts as it takes."""
    event, players = owed.tournament, owed.players
    key, named = f"reminder-{event.id}-{event.remind_at}", title(event.name)
    if event.stage is Stage.RUNNING:
        text = f"⏰ {named} ends {when(event.ends_at or 0)}. These are the opponents that each of you has left:"
        lines = [Line(f"{call(each)}: {_opponents(event, each)}", [each]) for each in players]
        return in_posts(text, lines, key, rows=[[play_button(event)]])
    if event.is_checking_in:
        # Whatever their preference, since silence costs them their place.
        players = [replace(each, preferences=replace(each.preferences, pings=True)) for each in players]
        text = f"⏰ {named} starts {when(event.due_at)}. Check in now, or it starts without you."
        button = Button(say("Check in"), routes.CHECK_IN(event.id), Style.PRIMARY)
    else:
        start = f" before it starts {when(event.due_at)}" * event.starts_itself
        text = f"⏰ A new season is open: {named}. To keep your place, confirm{start}."
        button = Button(say("I'm staying"), routes.JOIN(event.id), Style.SUCCESS)
    return in_posts(text, [Line(call(each), [each]) for each in players], key, separator=", ", rows=[[button]])


def call_over(made: Call, event: Tournament) -> Post:
    """In place of a reminder."""
    named = title(event.name)
    if event.stage is Stage.CANCELLED:
        return Post(f"⏰ This call is over: {named} is cancelled.")
    if event.stage is made.stage:
        return Post(f"⏰ This call for {named} is out of date.")
    return Post(
        f"⏰ This call is over: {named} has started."
        if made.stage is Stage.SIGN_UP
        else f"⏰ This call is over: {named} has ended."
    )


def fixtures_left(event: Tournament, opponents: list[Player]) -> Post:
    head = f"In {title(event.name)}, which ends {when(event.ends_at or 0)}, you have yet to play:"
    return Post(f"{head} {', '.join(map(name, opponents))}", rows=[[play_button(event)]])


def which_fixture(event: Tournament, opponents: dict[int, Player]) -> Post:
    buttons = [
        Button(one_line(player.name)[:_NAME_ON_A_BUTTON] or "?", routes.OFFER_FIXTURE(event.id, seeding))
        for seeding, player in opponents.items()
    ]
    text = f"You have {count(len(opponents), 'opponent')} left to play in {title(event.name)}. Whom do you challenge?"
    return Post(text, rows=[flowing(buttons)], is_layout=True)


def extended(event: Tournament, ends_at: float) -> Post:
    return Post(f"{title(event.name)} now ends {when(ends_at, 'f')}, {when(ends_at)}.")


def break_changed(event: Tournament, now: float) -> Post:
    lines = [f"▶️ The pause of {title(event.name)} is over, and its clocks run again."]
    if event.break_until > now:
        lines = [
            f"⏸️ {title(event.name)} is paused until {when(event.break_until, 'f')}. Anyone who likes can still play."
        ]
    if event.ends_at and not event.is_closed(now):
        lines.append(f"It now ends {when(event.ends_at, 'f')}.")
    return Post(" ".join(lines))


def role_not_moved(handover: Handover) -> Post:
    chooser = handover.chooser.user_id if handover.chooser else None
    return Post(
        f"{f'<@{chooser}>: ' if chooser else ''}I could not give the champion's role to the winner of "
        f"{title(handover.tournament.name)}. I need Manage Roles, and a role of my own above that one. "
        "If it was deleted, choose another with `/admin champion`. I will not say this again.",
        pings=Pings([chooser] if chooser else (), by=None),
        name=f"role-{handover.tournament.id}",
    )


def play_button(event: Tournament) -> Button:
    if event.is_over_the_board:
        return enter_result_button(event)
    return Button(say("Play a fixture…"), routes.FIXTURES(event.id), Style.PRIMARY)


def _opponents(event: Tournament, player: Player) -> str:
    left = event.opponents_left(seeding).values() if (seeding := event.seeding_of(player.id)) else ()
    return ", ".join(literal(each.name, user_id=each.user_id) for each in left)
