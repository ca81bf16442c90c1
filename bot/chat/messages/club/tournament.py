"""A tournament's overview, and the announcement of its winner."""

import asyncio
from collections import Counter
from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.words import call, count, literal, name, one_line, pings, terms_text, when
from bot.chat.transport.post import Button, Picture, Post, Row, Style
from bot.club.tournaments.overviews import Overview
from bot.model.players import Member, Player
from bot.model.tournaments import Stage, Tournament
from bot.render.names import drawable
from bot.render.tournament import draw_page
from engine.events.pages import entrants_on

LONGEST_NAME = 60
_LISTED_CHARACTERS = 64 * 14
"""Shared among the entrants' names. With every one of them escaped, they still fit in one message."""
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
        return replace(heading(tournament), footer=_before_play(tournament), rows=_rows(tournament))
    names, pages = (
        [one_line(each.player.name) for each in tournament.entrants],
        tournament.format.pages(tournament.field),
    )
    index = (number or 0) % len(pages)
    png = await asyncio.to_thread(draw_page, pages[index], names)
    lines = [_state(overview), _key(tournament, names, entrants_on(pages[index]))]
    if tournament.withdrawn:
        lines.append(f"-# Withdrawn: No. {', '.join(map(str, sorted(tournament.withdrawn)))}")
    if tournament.format.tie_breaks:
        lines.append(f"-# {tournament.format.tie_breaks}")
    rows = _rows(tournament)
    if len(pages) > 1:
        rows.insert(0, _paging(tournament, index, len(pages), is_private=number is not None))
    picture, footer = Picture(png, _alt_text(tournament, names)), "\n".join(filter(None, lines))
    return replace(heading(tournament), picture=picture, footer=footer, rows=rows)


def moved(tournament: Tournament, channel_id: int) -> Post:
    return Post(f"**{literal(tournament.name, LONGEST_NAME)}** has moved to <#{channel_id}>.", is_layout=True)


def ask_cancel(tournament: Tournament) -> Post:
    buttons = [
        Button("Keep it", routes.DISMISS()),
        Button("Cancel the tournament", routes.CANCEL_TOURNAMENT(tournament.id), Style.DANGER),
    ]
    question = f"Cancel **{literal(tournament.name)}**? Matches in progress are called off; finished ones still count."
    return Post(question, rows=[buttons])


def ask_withdraw(tournament_id: int) -> Post:
    buttons = [Button("Stay in", routes.DISMISS()), Button("Withdraw", routes.WITHDRAW(tournament_id), Style.DANGER)]
    return Post(
        "Withdraw? You lose the match that you are in, with any rating points, and any still to come.", rows=[buttons]
    )


def ruling(tournament: Tournament, member: Member, verdict: str) -> Post:
    return Post(f"⚖️ Ruling in tournament {tournament.id}: {name(member)} {verdict}.")


def announcement(tournament: Tournament) -> Post:
    title, winner = f"**{literal(tournament.name, LONGEST_NAME)}**", tournament.champion
    if not winner:
        return Post(
            f"{title} is over, with no winner: those who were left withdrew, or never played.",
            name=f"won-{tournament.id}",
        )
    return Post(f"🏆 {call(winner)} wins {title}!", pings=pings(winner), name=f"won-{tournament.id}")


def _before_play(tournament: Tournament) -> str:
    if tournament.stage is Stage.RUNNING:
        return "The first round is being drawn."
    if tournament.stage is not Stage.SIGN_UP:
        return f"Cancelled before it began, with {count(len(tournament.entrants), 'player')} signed up."
    sizes = tournament.format.sizes
    start = "Starts when an organiser presses Start"
    if tournament.starts_itself:
        start = f"Starts {when(tournament.due_at, 'f')}, {when(tournament.due_at)}"
    names = ", ".join(_listed(each.player, len(tournament.entrants)) for each in tournament.entrants)
    start += f". It takes {sizes[0]} to {sizes[-1]} players. Letting your time run out without a move withdraws you"
    return f"{start}.\n**Signed up ({len(tournament.entrants)}):** {names}"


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
    lines = [f"Playing now: {' '.join(playing)}"] if playing else []
    if queued:
        lines.append(f"Starting as soon as Discord allows more threads: match {', '.join(queued)}")
    if paused:
        lines.append(f"Paused, until one of its players uses `/resume` in a free channel: match {', '.join(paused)}")
    return "\n".join(lines)


def _rows(tournament: Tournament) -> list[Row]:
    key = tournament.id
    if tournament.stage is Stage.SIGN_UP:
        join = Button("Join", routes.JOIN(key), Style.SUCCESS)
        return [[join, Button("Leave", routes.LEAVE(key)), Button("Start", routes.START_TOURNAMENT(key))]]
    late = [Button("Join late", routes.JOIN(key), Style.SUCCESS)] if tournament.takes_entries else []
    return [[*late, Button("Withdraw…", routes.ASK_WITHDRAW(key))]] if tournament.stage is Stage.RUNNING else []


def _alt_text(tournament: Tournament, names: list[str]) -> str:
    """The latest round first, since that is what should survive the cut."""
    lines = []
    for fixture in reversed(tournament.fixtures):
        if all(fixture.sides):
            sides = sorted(filter(None, fixture.sides), key=lambda seeding: seeding != fixture.winner)
            verb = "beat" if fixture.winner else "and" if fixture.is_decided else "plays"
            lines.append(f"Round {fixture.round}: {f' {verb} '.join(names[seeding - 1] for seeding in sides)}.")
    return " ".join(lines)[:1024] or "No matches were played."
