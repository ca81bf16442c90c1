"""The club's questions in words, each with the answers that can be tapped."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import singledispatch
from typing import Any, NamedTuple

from bot.chat.messages import routes
from bot.chat.messages.club.admin import rating_rules_text
from bot.chat.messages.questions import question as as_post
from bot.chat.messages.words import count, day_text, duration, literal, meeting_text, name, one_line, title, when
from bot.chat.transport.post import MENU_OPTIONS, Button, Menu, Post, Style
from bot.club import questions
from bot.club.questions import MOST_OFFERED, Question
from bot.club.time_zones import zone_of
from bot.club.tournaments.reminders import CHECK_IN_SECONDS
from bot.model.matches import Meeting
from bot.model.results import Reading
from bot.model.tournaments import Heading, Stage

Offered = Sequence[tuple[str, object]]
"""Each label, with its answer."""

READ_IN_UTC = "I read that time in UTC, since this server has no other time zone. `/admin timezone` sets one."
_LONGEST_LABEL = 80
_BREAKS = {"1 day": 1, "3 days": 3, "1 week": 7, "2 weeks": 14, "4 weeks": 28}
_STAGES = {
    Stage.SIGN_UP: "open for sign-up",
    Stage.RUNNING: "being played",
    Stage.FINISHED: "over",
    Stage.CANCELLED: "cancelled",
}


class Wording(NamedTuple):
    text: str
    offered: Offered
    way_out: str = "Never mind"
    style: Style = Style.PRIMARY
    menu: str = ""
    """If the answers are to stand in a menu: its placeholder."""


def post(wording: Wording, question_id: int) -> Post:
    if wording.menu:
        listed = enumerate(wording.offered[:MENU_OPTIONS])
        options = {routes.ANSWER(question_id, at): label[:_LONGEST_LABEL] for at, (label, _) in listed}
        return replace(as_post(wording.text, [Menu(wording.menu, options)], wording.way_out), is_layout=True)
    labels = (label[:_LONGEST_LABEL] for label, _ in wording.offered[:MOST_OFFERED])
    buttons = [Button(label, routes.ANSWER(question_id, number), wording.style) for number, label in enumerate(labels)]
    more = f"\n-# These are the first {MOST_OFFERED}. The command's option suggests the rest as you type."
    text = wording.text + more * (len(wording.offered) > MOST_OFFERED)
    return replace(as_post(text, buttons, wording.way_out), is_layout=True)


def chosen(label: str) -> str:
    return f"You chose: **{literal(label, _LONGEST_LABEL)}**"


def tournament_label(heading: Heading) -> str:
    return f"#{heading.id} {one_line(heading.name)} · {_STAGES[heading.stage]}"


def match_label(meeting: Meeting) -> str:
    first, second = (one_line(each.name) for each in meeting.players)
    if not meeting.points:
        return f"#{meeting.match_id} {first} vs {second}"
    return f"#{meeting.match_id} {first} beat {second}"


@singledispatch
def word(question: Question[Any]) -> Wording:
    raise NotImplementedError(question)


@word.register
def _which_tournament(question: questions.WhichTournament) -> Wording:
    return Wording("Which tournament?", [(tournament_label(each), each.id) for each in question.among])


@word.register
def _which_match(question: questions.WhichMatch) -> Wording:
    return Wording("Which match?", [(match_label(each), each.match_id) for each in question.among])


@word.register
def _which_opponent(question: questions.WhichOpponent) -> Wording:
    offered = [(f"Against {one_line(player.name)}", seeding) for seeding, player in question.among.items()]
    return Wording(f"Which fixture of {name(question.player)} do you mean?", offered)


@word.register
def _which_time(question: questions.WhichTime) -> Wording:
    local = (datetime.fromtimestamp(each, zone_of(question.zone)) for each in question.among)
    offered = [(f"{each:%a} {each.day} {each:%b %Y, %H:%M %Z}", each.timestamp()) for each in local]
    asked = (
        "When does it end? I can read “{}” in these ways:"
        if question.is_end
        else "When does it start? I can read “{}” in these ways:"
    )
    lines = (f"- {label}, {when(moment)}" for label, moment in offered)
    return Wording("\n".join([asked.format(literal(question.typed, _LONGEST_LABEL)), *lines]), offered)


@word.register
def _which_day(question: questions.WhichDay) -> Wording:
    text = f"When was it played? I can read “{literal(question.typed, _LONGEST_LABEL)}” in these ways."
    return Wording(text, [(day_text(each), each) for each in question.among])


@word.register
def _which_zone(question: questions.WhichZone) -> Wording:
    text = "Which time zone? One that is named after a city follows that city's summer time, if it has any."
    return Wording(text, [(each, each) for each in question.among])


@word.register
def _which_fixture(question: questions.WhichFixture) -> Wording:
    fixtures = [each for each in question.among if each.tournament_id]
    if is_alone := len(fixtures) == 1:
        asked = "Replace it?" if fixtures[0].is_settled else "Is that the match that you mean?"
    else:
        asked = "Which match do you mean?"
    lines = [_fixture_text(each) if is_alone else f"{at}. {_fixture_text(each)}" for at, each in enumerate(fixtures, 1)]
    offered = [(_reading_label(each, None if is_alone else at), each) for at, each in enumerate(question.among, 1)]
    return Wording("\n".join([*lines, asked]), offered)


def _fixture_text(reading: Reading) -> str:
    event = title(reading.tournament_name)
    if by := reading.settled_by:
        return f"Their fixture is settled by match {by.match_id} in {event}: {meeting_text(by)}."
    if reading.is_settled:
        return f"Their fixture in {event} is settled without a result."
    if reading.is_in_play:
        return f"They are playing a {reading.length}-point fixture in {event} on my board. It would be called off."
    if reading.is_reported:
        return f"A report of their fixture in {event} waits to be confirmed."
    return f"Their fixture in {event} is a {reading.length}-point match."


def _reading_label(reading: Reading, number: int | None) -> str:
    """`number` is its place in a list of several fixtures."""
    if not reading.tournament_id:
        return f"It was a {reading.length}-point friendly"
    if number:
        event = one_line(reading.tournament_name)
        if reading.is_reported:
            return f"{number}. The reported one in {event}"
        if reading.is_in_play:
            return f"{number}. The one being played in {event}"
        return (
            f"{number}. Replace the result in {event}" if reading.is_settled else f"{number}. Their fixture in {event}"
        )
    if reading.settled_by:
        return f"Replace match {reading.settled_by.match_id}"
    return "Replace it" if reading.is_settled else f"It was their {reading.length}-point fixture"


@word.register
def _is_another(question: questions.IsAnother) -> Wording:
    recorded = question.recorded
    text = f"Already recorded as match {recorded.match_id}. Is this another?\n{meeting_text(recorded)}."
    correcting = [(f"No, correct the score of match {recorded.match_id}", False)] * question.differs
    return Wording(text, [("Yes, it is another match", True), *correcting], "No, it is the same one")


@word.register
def _undo_later(question: questions.UndoLater) -> Wording:
    lines = [
        "That changes who went through, so these later matches would be undone:",
        *(f"- Match {each.match_id}: {meeting_text(each)}" for each in question.later),
        "Their results would be void, and those in progress called off.",
    ]
    staying = [("Keep the bracket, and change only ratings", False)] * question.may_stay
    return Wording("\n".join(lines), [("Undo them", True), *staying], "Change nothing", Style.DANGER)


@word.register
def _overrule(question: questions.Overrule) -> Wording:
    text = "Their fixture is settled without a result. Overrule that?"
    if by := question.settled_by:
        text = f"Their fixture is settled by match {by.match_id}: {meeting_text(by)}. Void that, and overrule it?"
    return Wording(text, [("Overrule it", None)], "Change nothing", Style.DANGER)


@word.register
def _restore(question: questions.Restore) -> Wording:
    voided = question.voided
    text = f"Match {voided.match_id} is void already: {meeting_text(voided)}. Make it count again?"
    return Wording(text, [("Restore it", None)], "Leave it void")


@word.register
def _start_early(question: questions.StartEarly) -> Wording:
    planned = f"It is set to start {when(question.due_at, 'f')}, {when(question.due_at)}. Start it early?"
    if question.has_absentees:
        wait = duration(CHECK_IN_SECONDS)
        cost = f"Players who have not checked in get {wait} to do so. Those who come only at the set time are left out."
        return Wording(f"{planned}\n{cost}", [(f"Start in {wait}", None)], "Keep the set time", Style.DANGER)
    cost = "Sign-up closes, and the clocks of its first matches run at once."
    return Wording(f"{planned}\n{cost}", [("Start now", None)], "Keep the set time", Style.DANGER)


@word.register
def _how_many_days(question: questions.HowManyDays) -> Wording:
    if question.is_on_break:
        offered = [("End the pause now", 0), *((f"End it in {label}", days) for label, days in _BREAKS.items())]
        return Wording("This tournament is paused. When should its pause end?", offered)
    text = "For how long? Its daily and relaxed clocks wait, and so does its end date. Anyone who likes can still play."
    return Wording(text, [(f"Pause for {label}", days) for label, days in _BREAKS.items()])


@word.register
def _exclude(question: questions.Exclude) -> Wording:
    text = (
        f"Exclude {name(question.member)} from rated matches and events? They leave this season's leaderboard and "
        "their tournaments, and their rated matches in progress end. The same command lifts it."
    )
    voiding = [(f"Exclude, and void {count(question.results, 'result')}", True)] * bool(question.results)
    season = "\nYou can also void all of their results in this season. Lifting it does not bring those back."
    return Wording(text + season * bool(voiding), [("Exclude", False), *voiding], style=Style.DANGER)


@word.register
def _readmit(question: questions.Readmit) -> Wording:
    voiding = [(f"Keep it, and void {count(question.results, 'result')}", False)] * bool(question.results)
    text = f"{name(question.member)} is excluded from rated matches and events. Lift that?"
    return Wording(text, [("Lift the exclusion", True), *voiding], "Keep it")


@word.register
def _change_ratings(question: questions.ChangeRatings) -> Wording:
    lines = [
        f"**Now:** {rating_rules_text(question.old)}",
        f"**New:** {rating_rules_text(question.new)}",
        f"Every result of season {question.season} is rated again, so ratings and ranks can move. "
        "Later seasons keep the new rule, and earlier ones stay as they are.",
    ]
    return Wording("\n".join(lines), [("Change it, and rate the season again", None)], "Keep it as it is")


@word.register
def _which_division(question: questions.WhichDivision) -> Wording:
    offered = [(f"Division {number} ({count(size, 'player')})", number) for number, size in question.among.items()]
    menu = "Choose a division" * (len(offered) > MOST_OFFERED)
    return Wording(f"In which division is {name(question.player)} to play?", offered, menu=menu)


@word.register
def _which_round(question: questions.WhichRound) -> Wording:
    offered = [
        (f"Round {number}: won by {one_line(winner.name)}" if winner else f"Round {number}: no result", number)
        for number, winner in question.among.items()
    ]
    return Wording("Those two have more than one fixture. Which do you mean?", offered)


@word.register
def _drop(question: questions.Drop) -> Wording:
    text = f"{name(question.player)} has a match under way, and would lose it. Drop them?"
    return Wording(text, [("Drop them", None)], "Keep them in", Style.DANGER)
