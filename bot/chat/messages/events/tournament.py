"""A tournament's overview, and the questions that its buttons lead to."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.events import nights
from bot.chat.messages.events import pages as page_messages
from bot.chat.messages.events.calls import check_in_button, play_button
from bot.chat.messages.events.lists import counted
from bot.chat.messages.questions import question
from bot.chat.messages.words import (
    LONGEST_TITLE,
    first_few,
    name,
    name_in_list,
    shown_name,
    small,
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
from engine.text import Text, Words, joined, laid_out, lines, plural, say, say_as, sentences

_MOST_THREADS = 64


async def post(overview: Overview, number: int | None = None) -> Post:
    """The standing message, or with `number`, a page for one reader."""
    tournament, rows = overview.tournament, _rows(overview)
    if tournament.pairings:
        pages = tournament.format.pages(tournament.field)
        index = (number or 0) % len(pages)
        picture, notes = await page_messages.picture_and_notes(tournament, pages[index])
        footer = lines(_state(overview), *notes)
        if len(pages) > 1:
            rows.insert(0, _paging(tournament, index, len(pages), is_private=number is not None))
    else:
        picture, footer = None, _before_play(overview)
    return Post(_heading(tournament), picture, footer, rows, is_layout=True, name=f"tournament-{tournament.id}")


def page_of(tournament: Tournament, user_id: int) -> int:
    """The first on which that member appears."""
    pages = tournament.format.pages(tournament.field) if tournament.pairings else []
    users = ([tournament.player(each).user_id for each in entrants_on(page)] for page in pages)
    return next((number for number, shown in enumerate(users) if user_id in shown), 0)


def moved(tournament: Tournament, channel_id: int) -> Post:
    # Translators: {tournament} is always a title, which cannot be inflected.
    text = say("{tournament} has moved to {channel}.", tournament=title(tournament.called), channel=f"<#{channel_id}>")
    return Post(text, is_layout=True)


def ask_cancel(tournament: Tournament) -> Post:
    cancel = Button(say("Cancel the tournament"), routes.CANCEL_TOURNAMENT(tournament.id), Style.DANGER)
    text = say(
        "Cancel {tournament}? Matches in progress are called off; finished ones still count.",
        tournament=title(tournament.called),
    )
    return question(text, [cancel], say_as("a tournament", "Keep it"))


def ask_withdraw(tournament: Tournament) -> Post:
    # Translators: from a tournament.
    cost = say("Withdraw? You lose the matches that you have left. One that is under way can cost you rating points.")
    struck = say("If you have played under half of your fixtures, your results are struck from the table.")
    withdraw = Button(say_as("from a tournament", "Withdraw"), routes.WITHDRAW(tournament.id), Style.DANGER)
    # Translators: a button, for staying in a tournament.
    return question(sentences(cost, struck if tournament.format.players_arrange else None), [withdraw], say("Stay in"))


def started(tournament: Tournament) -> Text:
    if tournament.stage is not Stage.SIGN_UP:
        return say_as("a tournament", "It has started.")
    # Translators: of a tournament. {when} is such as "in 5 minutes". Start is the button on its message.
    return plural(
        "{count} player must check in first. It starts without them {when}, "
        "or as soon as you press Start with everyone checked in.",
        "{count} players must check in first. It starts without them {when}, "
        "or as soon as you press Start with everyone checked in.",
        len(tournament.absentees(tournament.due_at)),
        when=when(tournament.due_at),
    )


def _heading(tournament: Tournament) -> Text:
    facts: list[Words] = [say("Tournament {number}", number=tournament.id), tournament.format.description]
    if tournament.is_over_the_board:
        # Translators: played in a room, on real boards.
        facts += [terms_text(replace(tournament.terms, allows_away=True), clock=False), say("over the board")]
    else:
        facts.append(terms_text(tournament.terms))
    return laid_out("### 🏆 {}\n{}", shown_name(tournament.called, LONGEST_TITLE), joined(" · ", facts))


def _before_play(overview: Overview) -> Words:
    tournament = overview.tournament
    if tournament.stage is Stage.RUNNING:
        # Translators: to draw a round is to pair its players.
        return say("The first round is being drawn.")
    if tournament.stage is not Stage.SIGN_UP:
        return _cancelled_early(tournament)
    said = [_opening(tournament), _why_unrated(overview)]
    if isinstance(kind := tournament.format, League):
        said += [say("You play each opponent twice.")] * (kind.meetings > 1)
        said += page_messages.scoring_notes(kind.scoring)
    if tournament.format.players_arrange:
        said.append(_until(tournament.ends_at))
    if tournament.follows_id:
        said.append(say("Last season's players keep their places by joining. Newcomers enter at the bottom."))
    if tournament.checks_in:
        said.append(say("You are called to **check in** just before the start, and left out if you do not."))
    return lines(*said, _entrants(overview))


def _cancelled_early(tournament: Tournament) -> Words:
    absent = len(tournament.absentees(tournament.due_at)) if tournament.starts_itself else 0
    return sentences(
        # Translators: of a tournament.
        plural(
            "Cancelled before it began, with {count} player signed up.",
            "Cancelled before it began, with {count} players signed up.",
            len(tournament.entrants),
        ),
        plural("{count} player had not checked in.", "{count} players had not checked in.", absent) if absent else None,
    )


def _opening(tournament: Tournament) -> Words:
    sizes, due_at = tournament.format.sizes, tournament.due_at
    return sentences(
        # Translators: of a tournament. {date} is a date with its time, and {when} is the same, as in "in 3 days".
        say("Starts {date}, {when}.", date=when(due_at, "f"), when=when(due_at))
        if tournament.starts_itself
        else say("Starts when an organiser presses Start."),
        # Translators: a tournament has room for so many.
        plural(
            "It takes {fewest} to {count} player.", "It takes {fewest} to {count} players.", sizes[-1], fewest=sizes[0]
        ),
        say("You play on real boards, and enter the results here.")
        if tournament.is_over_the_board
        else say("Letting your time run out without a move withdraws you."),
    )


def _why_unrated(overview: Overview) -> Words:
    tournament = overview.tournament
    # Translators: of a tournament.
    text = say("Its results count for ratings only once an admin has allowed that, with `/admin results rated:True`.")
    return small(text) if tournament.is_over_the_board and tournament.terms.rated and not overview.rates_reports else ""


def _until(ends_at: float | None) -> Text:
    if ends_at:
        return say("Play your fixtures when you like, until {date}.", date=when(ends_at, "f"))
    return plural(
        "Play your fixtures when you like, until {count} week after the start.",
        "Play your fixtures when you like, until {count} weeks after the start.",
        USUAL_WEEKS,
    )


def _entrants(overview: Overview) -> Words:
    tournament = overview.tournament
    absent = tournament.absentees(tournament.due_at) if overview.is_check_in_open else []
    names = {each: name_in_list(each.player, len(tournament.entrants)) for each in tournament.entrants}
    present = [names[each] for each in tournament.entrants if each not in absent]
    if not overview.is_check_in_open:
        return counted(say_as("a list of players", "Signed up"), present)
    return lines(
        counted(say_as("a list of players", "Checked in"), present),
        counted(say_as("a list of players", "Yet to check in"), [names[each] for each in absent]) if absent else None,
    )


def _paging(tournament: Tournament, index: int, pages: int, *, is_private: bool) -> Row:
    if not is_private:
        return [
            Button(
                plural("More ({count} page)", "More ({count} pages)", pages - 1), routes.TOURNAMENT_PAGES(tournament.id)
            )
        ]
    # Counted on from `pages`, so that with two pages the two buttons still differ.
    back, here, on = (routes.TOURNAMENT_PAGE(tournament.id, pages + index + step) for step in (-1, 0, 1))
    return [
        Button(say("Back"), back),
        Button(say("Page {number} of {last}", number=index + 1, last=pages), here, disabled=True),
        Button(say("Next"), on),
    ]


def _winner(tournament: Tournament) -> Words:
    if not (champion := tournament.champion):
        # Translators: of a tournament.
        return say("Over, with no winner.")
    is_top = tournament.player(tournament.format.ranking(tournament.field)[0]) == champion
    why = say("Anyone higher in the table withdrew or never played, and so cannot win the title.")
    return lines(say("Winner: {champion}", champion=name(champion)), None if is_top else small(why))


def _state(overview: Overview) -> Words:
    tournament = overview.tournament
    if tournament.stage is Stage.CANCELLED:
        return say_as("a tournament", "Cancelled.")
    if tournament.stage is Stage.FINISHED:
        return _winner(tournament)
    playing = [f"<#{each.channel_id}>" for each in overview.live if each.channel_id and not each.pause]
    return lines(
        _break(overview),
        _deadline(overview),
        # Translators: {threads} are links to the matches in progress.
        say("Playing now: {threads}", threads=_some(playing, " ")) if playing else None,
        nights.state(tournament) if tournament.is_over_the_board else None,
        *_held_up(overview),
    )


def _break(overview: Overview) -> Text | None:
    if (until := overview.tournament.break_until) <= overview.now:
        return None
    # Translators: of a tournament.
    return laid_out("⏸️ {}", say("Paused until {date}. Anyone who likes can still play.", date=when(until, "f")))


def _deadline(overview: Overview) -> Text | None:
    tournament = overview.tournament
    left = [each for each in tournament.pairings if each.is_unstarted]
    if tournament.is_closed(overview.now) and any(each.is_reported for each in left):
        # Translators: of a league.
        return say("Its end date has passed. It waits for reported results to be confirmed.")
    if not (tournament.ends_at and left):
        return None
    # Translators: {date} is a date with its time, and {when} is the same moment, as in "in 3 days".
    return plural(
        "{count} fixture left to start by {date}, {when}. An unplayed one scores nothing.",
        "{count} fixtures left to start by {date}, {when}. An unplayed one scores nothing.",
        len(left),
        date=when(tournament.ends_at, "f"),
        when=when(tournament.ends_at),
    )


def _held_up(overview: Overview) -> Iterator[Text]:
    if waiting := [str(each) for each in overview.tournament.unanalysed]:
        # Translators: a league's table. {numbers} are those of the matches, such as "12, 15".
        yield plural(
            "The table waits for the analysis of match {numbers}, to give the point for the lower PR. "
            "`/review` hurries it.",
            "The table waits for the analysis of matches {numbers}, to give the point for the lower PR. "
            "`/review` hurries it.",
            len(waiting),
            numbers=_some(waiting, ", "),
        )
    if queued := [str(each.id) for each in overview.live if each.pause and each.pause.is_queued]:
        # Translators: {numbers} are those of the matches, such as "12, 15".
        yield plural(
            "Starting as soon as Discord allows more threads: match {numbers}",
            "Starting as soon as Discord allows more threads: matches {numbers}",
            len(queued),
            numbers=_some(queued, ", "),
        )
    if paused := [str(each.id) for each in overview.live if each.pause and not each.pause.is_queued]:
        # Translators: {numbers} are those of the matches, such as "12, 15".
        yield plural(
            "Paused, until one of its players uses `/resume` in a free channel: match {numbers}",
            "Paused, each until one of its players uses `/resume` in a free channel: matches {numbers}",
            len(paused),
            numbers=_some(paused, ", "),
        )


def _some(items: list[str], separator: str) -> Words:
    return first_few(items[:_MOST_THREADS], len(items), separator)


def _rows(overview: Overview) -> list[Row | Flow]:
    tournament, key = overview.tournament, overview.tournament.id
    if tournament.stage is Stage.SIGN_UP:
        join = Button(say("Join"), routes.JOIN(key), Style.SUCCESS)
        check_in = [check_in_button(tournament)] * overview.is_check_in_open
        organising = (
            Button(say("Settings"), routes.SETTINGS(key)),
            Button(say_as("a tournament", "Start"), routes.START_TOURNAMENT(key)),
        )
        return [
            check_in,
            flowing([join, Button(say_as("a tournament", "Leave"), routes.LEAVE(key)), *organising]),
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
            [
                *play,
                *late,
                Button(say_as("from a tournament", "Withdraw…"), routes.ASK_WITHDRAW(key)),
                *pause,
                nights.lineup_button(tournament),
            ]
        )
    ]
