"""A tournament's overview, and the questions that its buttons lead to."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.events import nights
from bot.chat.messages.events import pages as page_messages
from bot.chat.messages.events.calls import play_button
from bot.chat.messages.questions import question
from bot.chat.messages.words import (
    LONGEST_TITLE,
    count,
    first_few,
    literal,
    name,
    name_in_list,
    terms_text,
    title,
    when,
)
from bot.chat.transport.post import Button, Flow, Post, Row, Style, flowing
from bot.club.tournaments.leagues import USUAL_WEEKS
from bot.club.tournaments.overviews import Overview
from bot.model.tournaments import Stage, Tournament
from engine.events.league import League
from engine.events.pages import entrants_on
from engine.text import say

_MOST_THREADS = 64


def heading(tournament: Tournament) -> Post:
    """The part of the overview that no result changes."""
    terms = terms_text(tournament.terms)
    if tournament.is_over_the_board:
        terms = f"{terms_text(replace(tournament.terms, allows_away=True), clock=False)} · over the board"
    text = (
        f"### 🏆 {literal(tournament.name, LONGEST_TITLE)}\nTournament {tournament.id} · {tournament.format} · {terms}"
    )
    return Post(text, is_layout=True, name=f"tournament-{tournament.id}")


async def post(overview: Overview, number: int | None = None) -> Post:
    """The standing message, or with `number`, a page for one reader."""
    tournament = overview.tournament
    if not tournament.pairings:
        return replace(heading(tournament), footer=_before_play(overview), rows=_rows(overview))
    pages = tournament.format.pages(tournament.field)
    index = (number or 0) % len(pages)
    picture, notes = await page_messages.picture_and_notes(tournament, pages[index])
    lines = [_state(overview), *notes]
    rows = _rows(overview)
    if len(pages) > 1:
        rows.insert(0, _paging(tournament, index, len(pages), is_private=number is not None))
    return replace(heading(tournament), picture=picture, footer="\n".join(filter(None, lines)), rows=rows)


def page_of(tournament: Tournament, user_id: int) -> int:
    """The first on which that member appears."""
    pages = tournament.format.pages(tournament.field) if tournament.pairings else []
    users = ([tournament.player(each).user_id for each in entrants_on(page)] for page in pages)
    return next((number for number, shown in enumerate(users) if user_id in shown), 0)


def moved(tournament: Tournament, channel_id: int) -> Post:
    return Post(f"{title(tournament.name)} has moved to <#{channel_id}>.", is_layout=True)


def ask_cancel(tournament: Tournament) -> Post:
    cancel = Button(say("Cancel the tournament"), routes.CANCEL_TOURNAMENT(tournament.id), Style.DANGER)
    text = f"Cancel {title(tournament.name)}? Matches in progress are called off; finished ones still count."
    return question(text, [cancel], "Keep it")


def ask_withdraw(tournament: Tournament) -> Post:
    text = "Withdraw? You lose the matches that you have left. One that is under way can cost you rating points."
    if tournament.format.players_arrange:
        text += " If you have played under half of your fixtures, your results are struck from the table."
    return question(text, [Button(say("Withdraw"), routes.WITHDRAW(tournament.id), Style.DANGER)], "Stay in")


def started(tournament: Tournament) -> str:
    if tournament.stage is not Stage.SIGN_UP:
        return "It has started."
    return (
        f"{count(len(tournament.absentees(tournament.due_at)), 'player')} must check in first. It starts without them "
        f"{when(tournament.due_at)}, or as soon as you press Start with everyone checked in."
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
    opening = f"{start}. It takes {sizes[0]} to {sizes[-1]} players."
    lines = [f"{opening} Letting your time run out without a move withdraws you."]
    if tournament.is_over_the_board:
        lines = [f"{opening} You play on real boards, and enter the results here.", *_why_unrated(overview)]
    if isinstance(kind := tournament.format, League):
        lines += ["You play each opponent twice."] * (kind.meetings > 1) + page_messages.scoring_notes(kind.scoring)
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
    for label, entrants in groups.items():
        names = ", ".join(name_in_list(each.player, len(tournament.entrants)) for each in entrants)
        lines.append(f"**{label} ({len(entrants)}):** {names}")
    return "\n".join(lines)


def _why_unrated(overview: Overview) -> list[str]:
    text = "-# Its results count for ratings only once an admin has allowed that, with `/admin results rated:True`."
    return [text] * (overview.tournament.terms.rated and not overview.rates_reports)


def _paging(tournament: Tournament, index: int, pages: int, *, is_private: bool) -> Row:
    if not is_private:
        return [Button(f"More ({count(pages - 1, 'page')})", routes.TOURNAMENT_PAGES(tournament.id))]
    # Counted on from `pages`, so that with two pages the two buttons still differ.
    back, on = (routes.TOURNAMENT_PAGE(tournament.id, pages + index + step) for step in (-1, 1))
    here = Button(f"Page {index + 1} of {pages}", routes.TOURNAMENT_PAGE(tournament.id, pages + index), disabled=True)
    return [Button(say("Back"), back), here, Button(say("Next"), on)]


def _winner(tournament: Tournament) -> str:
    if not (champion := tournament.champion):
        return "Over, with no winner."
    lines = [f"Winner: {name(champion)}"]
    if tournament.player(tournament.format.ranking(tournament.field)[0]) != champion:
        lines.append("-# Anyone higher in the table withdrew or never played, and so cannot win the title.")
    return "\n".join(lines)


def _state(overview: Overview) -> str:
    tournament = overview.tournament
    if tournament.stage is Stage.CANCELLED:
        return "Cancelled."
    if tournament.stage is Stage.FINISHED:
        return _winner(tournament)
    playing = [f"<#{each.channel_id}>" for each in overview.live if each.channel_id and not each.pause]
    paused = [str(each.id) for each in overview.live if each.pause and not each.pause.is_queued]
    queued = [str(each.id) for each in overview.live if each.pause and each.pause.is_queued]
    lines = [f"Playing now: {_some(playing, ' ')}"] if playing else []
    lines += [nights.state(tournament)] if tournament.is_over_the_board else []
    if waiting := [str(each) for each in tournament.unanalysed]:
        lines.append(
            f"The table waits for the analysis of match {_some(waiting, ', ')}, to give the point for the lower PR. "
            "`/review` hurries it."
        )
    left = [each for each in tournament.pairings if each.is_unstarted]
    if tournament.is_closed(overview.now) and any(each.is_reported for each in left):
        lines.insert(0, "Its end date has passed. It waits for reported results to be confirmed.")
    elif tournament.ends_at and left:
        end = f"{when(tournament.ends_at, 'f')}, {when(tournament.ends_at)}"
        lines.insert(0, f"{count(len(left), 'fixture')} left to start by {end}. An unplayed one scores nothing.")
    if tournament.break_until > overview.now:
        lines.insert(0, f"⏸️ Paused until {when(tournament.break_until, 'f')}. Anyone who likes can still play.")
    if queued:
        lines.append(f"Starting as soon as Discord allows more threads: match {_some(queued, ', ')}")
    if paused:
        lines.append(f"Paused, until one of its players uses `/resume` in a free channel: match {_some(paused, ', ')}")
    return "\n".join(lines)


def _some(items: list[str], separator: str) -> str:
    return first_few(items[:_MOST_THREADS], len(items), separator)


def _rows(overview: Overview) -> list[Row | Flow]:
    tournament, key = overview.tournament, overview.tournament.id
    if tournament.stage is Stage.SIGN_UP:
        join = Button(say("Join"), routes.JOIN(key), Style.SUCCESS)
        check_in = [Button(say("Check in"), routes.CHECK_IN(key), Style.PRIMARY)] * overview.is_check_in_open
        organising = Button(say("Settings"), routes.SETTINGS(key)), Button(say("Start"), routes.START_TOURNAMENT(key))
        return [
            check_in,
            [join, Button(say("Leave"), routes.LEAVE(key)), *organising],
            [nights.lineup_button(tournament)],
        ]
    if tournament.stage is not Stage.RUNNING:
        return []
    play = [play_button(tournament)] * tournament.format.players_arrange
    play = nights.buttons(tournament) if tournament.is_over_the_board else play
    late = [Button(say("Join late"), routes.JOIN(key), Style.SUCCESS)] * tournament.takes_entries
    pause = [Button(say("Pause…"), routes.TAKE_BREAK(key))] * tournament.is_slow
    return [
        flowing(
            [*play, *late, Button(say("Withdraw…"), routes.ASK_WITHDRAW(key)), *pause, nights.lineup_button(tournament)]
        )
    ]
