"""What a tournament asks of its players and its organiser, beside its overview."""

from bot.chat.messages import routes
from bot.chat.messages.club.tournament import LONGEST_NAME
from bot.chat.messages.words import call, count, literal, name, pings, when
from bot.chat.transport.post import Button, Pings, Post, Style, rows_of
from bot.club.tournaments.champions import Handover
from bot.club.tournaments.reminders import Reminder
from bot.model.players import Player
from bot.model.tournaments import Stage, Tournament

_A_POST = 16
"""With every name escaped, a post still holds under 2,000 characters."""


def reminder(owed: Reminder) -> list[Post]:
    """As many posts as it takes."""
    event = owed.tournament
    return [
        _reminder(event, owed.players[start : start + _A_POST], f"reminder-{event.id}-{event.remind_at}-{start}")
        for start in range(0, len(owed.players), _A_POST)
    ]


def which_fixture(event: Tournament, opponents: dict[int, Player]) -> Post:
    lines = [f"No. {seeding} {name(player)}" for seeding, player in opponents.items()]
    buttons = (Button(f"No. {each}", routes.OFFER_FIXTURE(event.id, each)) for each in opponents)
    question = f"You have {count(len(opponents), 'fixture')} left to start in {_title(event)}. Whom do you challenge?"
    return Post("\n".join([question, *lines]), rows=rows_of(buttons, 4))


def extended(event: Tournament, ends_at: float) -> Post:
    return Post(f"{_title(event)} now ends {when(ends_at, 'f')}, {when(ends_at)}.")


def role_not_moved(handover: Handover) -> Post:
    chooser = handover.chooser.user_id if handover.chooser else None
    return Post(
        f"{f'<@{chooser}>: ' if chooser else ''}I could not give the champion's role to the winner of "
        f"{_title(handover.tournament)}. I need Manage Roles, and a role of my own above that one. "
        "If it was deleted, choose another with `/admin champion`. I will not say this again.",
        pings=Pings([chooser] if chooser else (), by=None),
        name=f"role-{handover.tournament.id}",
    )


def _reminder(event: Tournament, players: list[Player], post_name: str) -> Post:
    called, pinged = list(map(call, players)), pings(*players, by=None)
    if event.is_checking_in:
        # Whatever their preference, since silence costs them their place.
        pinged = Pings([each.user_id for each in players if each.user_id], by=None)
        called = [f"<@{each}>" for each in pinged.users]
        text = f"{_title(event)} starts {when(event.due_at)}. Check in now, or it starts without you."
        button = Button("Check in", routes.CHECK_IN(event.id), Style.PRIMARY)
    elif event.stage is Stage.SIGN_UP:
        start = f" before it starts {when(event.due_at)}" * event.starts_itself
        text = f"A new season is open: {_title(event)}. To keep your place, confirm{start}."
        button = Button("I'm staying", routes.JOIN(event.id), Style.SUCCESS)
    else:
        called = [f"{call(each)} ({len(event.unstarted(event.seeding_of(each.id)))})" for each in players]
        text = f"{_title(event)} ends {when(event.ends_at or 0)}. You have these fixtures left to start:"
        button = Button("Play a fixture…", routes.FIXTURES(event.id), Style.PRIMARY)
    return Post(f"⏰ {text}\n{', '.join(called)}", rows=[[button]], pings=pinged, name=post_name)


def _title(event: Tournament) -> str:
    return f"**{literal(event.name, LONGEST_NAME)}**"
