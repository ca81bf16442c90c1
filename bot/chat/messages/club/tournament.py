"""A tournament's overview, and the announcement of its winner."""

import asyncio
from collections import Counter
from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.questions import question
from bot.chat.messages.words import call, count, literal, name, one_line, pings, terms_text, when
from bot.chat.transport.post import Button, Picture, Post, Row, Style
from bot.club.tournaments.leagues import USUAL_WEEKS
from bot.club.tournaments.overviews import Overview
from bot.model.players import Member, Player
from bot.model.tournaments import Stage, Tournament
from bot.render.names import drawable
from bot.render.tournament import draw_page
from engine.events.pages import entrants_on

LONGEST_NAME = 60
_LISTED_CHARACTERS = 64 * 14
"""Shared among the entrants' names. With every one of them escaped, they still fit in one message."""
_MOST_THREADS = 64
_DRAWN_CHARACTERS = 8
"""The picture has room for about this much of any name."""


def heading(tournament: Tournament) -> Post:
    """The part of the overview that never changes."""
    text = (
        f"### 🏆 {literal(tournament.name, LONGEST_NAME)}\n"
        f"Tournament {tournament.id} · {tournament.format} · {terms_text(tournament.terms)}"
    )
    return Post(text, is_layout=True, name=f"tournament-{tournament.id}")


async def post(overview: Overview, number: int | None = None) -> Post:
    """The standing message, or with `number`, a page for one reader."""
    tournament = overview.tournament
    if not tournament.pairings:
        return replace(heading(tournament), footer=_before_play(overview), rows=_rows(overview))
    names, pages = (
        [one_line(each.player.name) for each in tournament.entrants],
        tournament.format.pages(tournament.field),
    )
    index = (number or 0) % len(pages)
    png = await asyncio.to_thread(draw_page, pages[index], names)
    shown = entrants_on(pages[index])
    lines = [_state(overview), _key(tournament, names, shown)]
    if tournament.withdrawn:
        lines.append(f"-# Withdrawn: No. {', '.join(map(str, sorted(tournament.withdrawn)))}")
    if tournament.format.tie_breaks:
        lines.append(f"-# {tournament.format.tie_breaks}")
    rows = _rows(overview)
    if len(pages) > 1:
        rows.insert(0, _paging(tournament, index, len(pages), is_private=number is not None))
    picture, footer = Picture(png, _alt_text(tournament, names, shown)), "\n".join(filter(None, lines))
    return replace(heading(tournament), picture=picture, footer=footer, rows=rows)


def page_of(tournament: Tournament, user_id: int) -> int:
    """The first on which that member appears."""
    pages = tournament.format.pages(tournament.field) if tournament.pairings else []
    users = ([tournament.player(each).user_id for each in entrants_on(page)] for page in pages)
    return next((number for number, shown in enumerate(users) if user_id in shown), 0)


def moved(tournament: Tournament, channel_id: int) -> Post:
    return Post(f"**{literal(tournament.name, LONGEST_NAME)}** has moved to <#{channel_id}>.", is_layout=True)


def ask_cancel(tournament: Tournament) -> Post:
    cancel = Button("Cancel the tournament", routes.CANCEL_TOURNAMENT(tournament.id), Style.DANGER)
    text = f"Cancel **{literal(tournament.name)}**? Matches in progress are called off; finished ones still count."
    return question(text, [cancel], "Keep it")


def ask_withdraw(tournament_id: int) -> Post:
    text = "Withdraw? You lose the matches that you have left. One that is under way can cost you rating points."
    return question(text, [Button("Withdraw", routes.WITHDRAW(tournament_id), Style.DANGER)], "Stay in")


def ruling(tournament: Tournament, member: Member, verdict: str, opponent: Member | None) -> Post:
    against = f", playing {name(opponent)}," if opponent else ""
    return Post(f"⚖️ Ruling in tournament {tournament.id}: {name(member)}{against} {verdict}.")


def started(tournament: Tournament) -> str:
    if tournament.stage is not Stage.SIGN_UP:
        return "It has started."
    return (
        f"{count(len(tournament.absentees(tournament.due_at)), 'player')} must check in first. It starts without them "
        f"{when(tournament.due_at)}, or as soon as you press Start with everyone checked in."
    )


def announcement(tournament: Tournament) -> Post:
    title, winner = f"**{literal(tournament.name, LONGEST_NAME)}**", tournament.champion
    if not winner:
        return Post(
            f"{title} is over, with no winner: those who were left withdrew, or never played.",
            name=f"won-{tournament.id}",
        )
    footer = "-# An organiser opens the next season with `/tournament next`."
    return Post(
        f"🏆 {call(winner)} wins {title}!",
        footer=footer if tournament.format.next_season(tournament.field) else "",
        pings=pings(winner, by=None),
        name=f"won-{tournament.id}",
    )


def _before_play(overview: Overview) -> str:
    tournament = overview.tournament
    if tournament.stage is Stage.RUNNING:
        return "The first round is being drawn."
    if tournament.stage is not Stage.SIGN_UP:
        absent = tournament.absentees(tournament.due_at) if tournament.starts_itself else []
        unseen = f", of whom {len(absent)} had not checked in" * bool(absent)
        return f"Cancelled before it began, with {count(len(tournament.entrants), 'player')} signed up{unseen}."
    sizes = tournament.format.sizes
    start = "Starts when an organiser presses Start"
    if tournament.starts_itself:
        start = f"Starts {when(tournament.due_at, 'f')}, {when(tournament.due_at)}"
    lines = [
        f"{start}. It takes {sizes[0]} to {sizes[-1]} players. Letting your time run out without a move withdraws you."
    ]
    if tournament.format.players_arrange:
        end = when(tournament.ends_at, "f") if tournament.ends_at else f"{USUAL_WEEKS} weeks after the start"
        lines.append(f"Play your fixtures when you like, until {end}.")
    if tournament.follows_id:
        lines.append("Last season's players keep their places by joining. Newcomers enter at the bottom.")
    if tournament.checks_in:
        lines.append("You are called to **check in** just before the start, and left out if you do not.")
    absent = tournament.absentees(tournament.due_at) if overview.is_check_in_open else []
    groups = {
        "Checked in" if overview.is_check_in_open else "Signed up": [
            each for each in tournament.entrants if each not in absent
        ],
        **({"Yet to check in": absent} if absent else {}),
    }
    for title, entrants in groups.items():
        names = ", ".join(_listed(each.player, len(tournament.entrants)) for each in entrants)
        lines.append(f"**{title} ({len(entrants)}):** {names}")
    return "\n".join(lines)


def _listed(player: Player, among: int) -> str:
    return literal(player.name, _LISTED_CHARACTERS // among, user_id=player.user_id)


def _key(tournament: Tournament, names: list[str], shown: list[int]) -> str:
    """The names that the picture cannot draw, or may cut so short that they look alike."""
    drawn = {seeding: drawable(names[seeding - 1]) for seeding in shown}
    beginnings = Counter(each[:_DRAWN_CHARACTERS] for each in drawn.values() if len(each) > _DRAWN_CHARACTERS + 2)
    unclear = [seeding for seeding, each in drawn.items() if not each or beginnings[each[:_DRAWN_CHARACTERS]] > 1]
    key = " · ".join(f"No. {seeding} {_listed(tournament.player(seeding), len(shown))}" for seeding in unclear)
    return key and f"-# {key}"


def _paging(tournament: Tournament, index: int, pages: int, *, is_private: bool) -> Row:
    if not is_private:
        return [Button(f"More ({count(pages - 1, 'page')})", routes.TOURNAMENT_PAGES(tournament.id))]
    # Counted on from `pages`, so that with two pages the two buttons still differ.
    back, on = (routes.TOURNAMENT_PAGE(tournament.id, pages + index + step) for step in (-1, 1))
    return [Button("Back", back), Button(f"Next ({(index + 1) % pages + 1} of {pages})", on)]


def _state(overview: Overview) -> str:
    tournament = overview.tournament
    if tournament.stage is Stage.CANCELLED:
        return "Cancelled."
    if tournament.stage is Stage.FINISHED:
        return f"Winner: {name(tournament.champion)}" if tournament.champion else "Over, with no winner."
    playing = [f"<#{each.channel_id}>" for each in overview.live if each.channel_id and not each.pause]
    paused = [str(each.id) for each in overview.live if each.pause and not each.pause.is_queued]
    queued = [str(each.id) for each in overview.live if each.pause and each.pause.is_queued]
    lines = [f"Playing now: {_some(playing, ' ')}"] if playing else []
    if tournament.ends_at and (left := sum(each.is_unstarted for each in tournament.pairings)):
        end = f"{when(tournament.ends_at, 'f')}, {when(tournament.ends_at)}"
        lines.insert(0, f"{count(left, 'fixture')} left to start by {end}. An unplayed one scores nothing.")
    if queued:
        lines.append(f"Starting as soon as Discord allows more threads: match {_some(queued, ', ')}")
    if paused:
        lines.append(f"Paused, until one of its players uses `/resume` in a free channel: match {_some(paused, ', ')}")
    return "\n".join(lines)


def _some(items: list[str], separator: str) -> str:
    more = len(items) - _MOST_THREADS
    return separator.join(items[:_MOST_THREADS]) + (f" and {more} more" if more > 0 else "")


def _rows(overview: Overview) -> list[Row]:
    tournament, key = overview.tournament, overview.tournament.id
    if tournament.stage is Stage.SIGN_UP:
        join = Button("Join", routes.JOIN(key), Style.SUCCESS)
        check_in = [Button("Check in", routes.CHECK_IN(key), Style.PRIMARY)] * overview.is_check_in_open
        return [check_in, [join, Button("Leave", routes.LEAVE(key)), Button("Start", routes.START_TOURNAMENT(key))]]
    if tournament.stage is not Stage.RUNNING:
        return []
    play = [Button("Play a fixture…", routes.FIXTURES(key), Style.PRIMARY)] * tournament.format.players_arrange
    late = [Button("Join late", routes.JOIN(key), Style.SUCCESS)] * tournament.takes_entries
    return [[*play, *late, Button("Withdraw…", routes.ASK_WITHDRAW(key))]]


def _alt_text(tournament: Tournament, names: list[str], shown: list[int]) -> str:
    """The latest round first, since that is what should survive the cut."""
    lines = []
    for pairing in reversed(tournament.pairings):
        fixture = pairing.fixture
        if all(fixture.sides) and not pairing.is_unstarted and any(each in shown for each in fixture.sides):
            sides = sorted(filter(None, fixture.sides), key=lambda seeding: seeding != fixture.winner)
            verb = "beat" if fixture.winner else "and" if fixture.is_decided else "plays"
            lines.append(f"Round {fixture.round}: {f' {verb} '.join(names[seeding - 1] for seeding in sides)}.")
    return (
        " ".join(lines)[:1024] or f"No match has been played by {', '.join(names[each - 1] for each in shown)}."[:1024]
    )
