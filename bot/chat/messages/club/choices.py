"""The club's questions in words, each with the answers that can be tapped."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import singledispatch
from typing import Any, NamedTuple

from babel.dates import format_skeleton

from bot.chat.messages import routes
from bot.chat.messages.club.admin import rating_rules_text
from bot.chat.messages.questions import question as as_post
from bot.chat.messages.words import (
    bold,
    day_text,
    literal,
    meeting_text,
    name,
    plain_name,
    small,
    title,
    when,
)
from bot.chat.transport.outgoing.wording import LONGEST_LABEL
from bot.chat.transport.post import MENU_OPTIONS, Button, Menu, Post, Style
from bot.club import questions
from bot.club.questions import MOST_OFFERED, Question
from bot.club.time_zones import zone_of
from bot.club.tournaments.reminders import CHECK_IN_SECONDS
from bot.model.matches import Meeting
from bot.model.results import Reading
from bot.model.tournaments import Heading, Stage
from engine.text import Computed, Text, Words, laid_out, lines, plural, say, say_as, sentences

Offered = Sequence[tuple[Words, object]]
"""Each label, with its answer."""

READ_IN_UTC = say("I read that time in UTC, since this server has no other time zone. `/admin timezone` sets one.")
_BREAK_DAYS = 1, 3, 7, 14, 28
_STAGES = {
    Stage.SIGN_UP: say_as("a tournament", "open for sign-up"),
    Stage.RUNNING: say_as("a tournament", "being played"),
    Stage.FINISHED: say_as("a tournament", "over"),
    Stage.CANCELLED: say_as("a tournament", "cancelled"),
}
# Translators: a button that closes a question without answering it.
_NEVER_MIND = say("Never mind")


class Wording(NamedTuple):
    text: Words
    offered: Offered
    way_out: Text = _NEVER_MIND
    style: Style = Style.PRIMARY
    menu: Text | None = None
    """If the answers are to stand in a menu: its placeholder."""


def post(wording: Wording, question_id: int) -> Post:
    answers = [(routes.ANSWER(question_id, at), _cut(label)) for at, (label, _) in enumerate(wording.offered)]
    if wording.menu:
        menu = Menu(wording.menu, dict(answers[:MENU_OPTIONS]))
        return replace(as_post(wording.text, [menu], wording.way_out), is_layout=True)
    buttons = [Button(label, target, wording.style) for target, label in answers[:MOST_OFFERED]]
    more = plural(
        "This is the first. The command's option suggests the rest as you type.",
        "These are the first {count}. The command's option suggests the rest as you type.",
        MOST_OFFERED,
    )
    text = lines(wording.text, small(more) if len(answers) > MOST_OFFERED else None)
    return replace(as_post(text, buttons, wording.way_out), is_layout=True)


def _cut(label: Words) -> Text:
    return Computed(lambda language: language.word(label)[:LONGEST_LABEL])


def chosen(label: Words) -> Text:
    """A label may hold someone's text, which is not escaped there."""
    answer = Computed(lambda language: literal(language.word(label), LONGEST_LABEL))
    # Translators: the answer is the label of the button that was pressed.
    return say("You chose: {answer}", answer=bold(answer))


def tournament_label(heading: Heading) -> Text:
    return laid_out("#{} {} · {}", heading.id, plain_name(heading.called), _STAGES[heading.stage])


def match_label(meeting: Meeting) -> Text:
    first, second = (plain_name(each.called) for each in meeting.players)
    if not meeting.points:
        return laid_out("#{} {}", meeting.match_id, say("{first} vs {second}", first=first, second=second))
    return laid_out("#{} {}", meeting.match_id, say("{winner} beat {loser}", winner=first, loser=second))


@singledispatch
def word(question: Question[Any]) -> Wording:
    raise NotImplementedError(question)


@word.register
def _which_tournament(question: questions.WhichTournament) -> Wording:
    return Wording(say("Which tournament?"), [(tournament_label(each), each.id) for each in question.among])


@word.register
def _which_match(question: questions.WhichMatch) -> Wording:
    return Wording(say("Which match?"), [(match_label(each), each.match_id) for each in question.among])


@word.register
def _which_opponent(question: questions.WhichOpponent) -> Wording:
    offered = [
        (say("Against {name}", name=plain_name(each.called)), seeding) for seeding, each in question.among.items()
    ]
    # Translators: a fixture is a pairing of two players in a tournament, whether or not its match has been played.
    return Wording(say("Which fixture of {name} do you mean?", name=name(question.player)), offered)


@word.register
def _which_time(question: questions.WhichTime) -> Wording:
    offered = [(_time_label(datetime.fromtimestamp(each, zone_of(question.zone))), each) for each in question.among]
    typed = literal(question.typed, LONGEST_LABEL)
    if question.is_end:
        # Translators: "it" is a tournament. A list of times follows.
        asked = say("When does it end? I can read “{typed}” in these ways:", typed=typed)
    else:
        # Translators: "it" is a tournament. A list of times follows.
        asked = say("When does it start? I can read “{typed}” in these ways:", typed=typed)
    return Wording(lines(asked, *(laid_out("- {}, {}", label, when(moment)) for label, moment in offered)), offered)


def _time_label(local: datetime) -> Text:
    day = Computed(lambda language: format_skeleton("yMMMEd", local.date(), locale=language.locale))
    return laid_out("{}, {}", day, f"{local:%H:%M %Z}")


@word.register
def _which_day(question: questions.WhichDay) -> Wording:
    # Translators: "it" is a match. Each reading is a date on a button.
    text = say("When was it played? I can read “{typed}” in these ways.", typed=literal(question.typed, LONGEST_LABEL))
    return Wording(text, [(day_text(each), each) for each in question.among])


@word.register
def _which_zone(question: questions.WhichZone) -> Wording:
    text = say("Which time zone? One that is named after a city follows that city's summer time, if it has any.")
    return Wording(text, [(each, each) for each in question.among])


@word.register
def _which_fixture(question: questions.WhichFixture) -> Wording:
    fixtures = [each for each in question.among if each.tournament_id]
    if len(fixtures) == 1:
        # Translators: "it" is the result that a fixture has already.
        asked = say("Replace it?") if fixtures[0].is_settled else say("Is that the match that you mean?")
        offered = [(_reading_label(each), each) for each in question.among]
        return Wording(lines(_fixture_text(fixtures[0]), asked), offered)
    told = (laid_out("{}. {}", at, _fixture_text(each)) for at, each in enumerate(fixtures, 1))
    offered = [
        (laid_out("{}. {}", at, _one_of_several(each)) if each.tournament_id else _reading_label(each), each)
        for at, each in enumerate(question.among, 1)
    ]
    return Wording(lines(*told, say("Which match do you mean?")), offered)


def _fixture_text(reading: Reading) -> Text:
    event = title(reading.tournament_name)
    if by := reading.settled_by:
        # Translators: "their" is two players'. The event is a tournament's name, and the result is "Ann beat Bo 7–3".
        return say(
            "Their fixture is settled by match {number} in {event}: {result}.",
            number=by.match_id,
            event=event,
            result=meeting_text(by),
        )
    if reading.is_settled:
        return say("Their fixture in {event} is settled without a result.", event=event)
    if reading.is_in_play:
        # Translators: "on my board" is here in Discord, as opposed to in a room.
        return plural(
            "They are playing a {count}-point fixture in {event} on my board. It would be called off.",
            "They are playing a {count}-point fixture in {event} on my board. It would be called off.",
            reading.length,
            event=event,
        )
    if reading.is_reported:
        return say("A report of their fixture in {event} waits to be confirmed.", event=event)
    return plural(
        "Their fixture in {event} is a {count}-point match.",
        "Their fixture in {event} is a {count}-point match.",
        reading.length,
        event=event,
    )


def _reading_label(reading: Reading) -> Text:
    if not reading.tournament_id:
        # Translators: a button. A friendly is a match outside any tournament.
        return plural("It was a {count}-point friendly", "It was a {count}-point friendly", reading.length)
    if reading.settled_by:
        # Translators: a button.
        return say("Replace match {number}", number=reading.settled_by.match_id)
    if reading.is_settled:
        # Translators: a button. "It" is the result that a fixture has already.
        return say("Replace it")
    # Translators: a button. "It" is the match that is being reported.
    return plural("It was their {count}-point fixture", "It was their {count}-point fixture", reading.length)


def _one_of_several(reading: Reading) -> Text:
    event = plain_name(reading.tournament_name)
    if reading.is_reported:
        # Translators: a button that answers "Which match do you mean?". The event is a tournament's name.
        return say("The reported one in {event}", event=event)
    if reading.is_in_play:
        # Translators: a button that answers "Which match do you mean?".
        return say("The one being played in {event}", event=event)
    if reading.is_settled:
        # Translators: a button.
        return say("Replace the result in {event}", event=event)
    # Translators: a button that answers "Which match do you mean?".
    return say("Their fixture in {event}", event=event)


@word.register
def _is_another(question: questions.IsAnother) -> Wording:
    number = question.recorded.match_id
    # Translators: a result is being reported, and one like it is known. That one is given on the next line.
    asked = say("Already recorded as match {number}. Is this another?", number=number)
    correcting = [(say("No, correct the score of match {number}", number=number), False)] * question.differs
    offered = [(say("Yes, it is another match"), True), *correcting]
    text = lines(asked, laid_out("{}.", meeting_text(question.recorded)))
    return Wording(text, offered, say("No, it is the same one"))


@word.register
def _undo_later(question: questions.UndoLater) -> Wording:
    # Translators: an item of a list. The players are "Ann vs Bo" or "Ann beat Bo 7–3".
    later = (say("Match {number}: {players}", number=it.match_id, players=meeting_text(it)) for it in question.later)
    text = lines(
        # Translators: "went through" is to the next round of a knockout. A list follows.
        say("That changes who went through, so these later matches would be undone:"),
        *(laid_out("- {}", each) for each in later),
        say("Their results would be void, and those in progress called off."),
    )
    staying = [(say("Keep the bracket, and change only ratings"), False)] * question.may_stay
    # Translators: a button. "Them" is the later matches.
    return Wording(text, [(say("Undo them"), True), *staying], say("Change nothing"), Style.DANGER)


@word.register
def _overrule(question: questions.Overrule) -> Wording:
    text = say("Their fixture is settled without a result. Overrule that?")
    if by := question.settled_by:
        # Translators: the result is such as "Ann beat Bo 7–3".
        text = say(
            "Their fixture is settled by match {number}: {result}. Void that, and overrule it?",
            number=by.match_id,
            result=meeting_text(by),
        )
    # Translators: a button. An organiser decides a fixture anew.
    return Wording(text, [(say("Overrule it"), None)], say("Change nothing"), Style.DANGER)


@word.register
def _restore(question: questions.Restore) -> Wording:
    # Translators: the result is such as "Ann beat Bo 7–3".
    text = say(
        "Match {number} is void already: {result}. Make it count again?",
        number=question.voided.match_id,
        result=meeting_text(question.voided),
    )
    # Translators: a button. "It" is a match that was made void.
    restore = say("Restore it")
    # Translators: a button. "It" is a match.
    return Wording(text, [(restore, None)], say("Leave it void"))


@word.register
def _start_early(question: questions.StartEarly) -> Wording:
    # Translators: "it" is a tournament. The time is a date and hour, and from_now is such as "in 2 hours".
    planned = say(
        "It is set to start {time}, {from_now}. Start it early?",
        time=when(question.due_at, "f"),
        from_now=when(question.due_at),
    )
    if question.has_absentees:
        minutes = CHECK_IN_SECONDS // 60
        cost = plural(
            "Players who have not checked in get {count} minute to do so. "
            "Those who come only at the set time are left out.",
            "Players who have not checked in get {count} minutes to do so. "
            "Those who come only at the set time are left out.",
            minutes,
        )
        # Translators: a button.
        start = plural("Start in {count} minute", "Start in {count} minutes", minutes)
    else:
        cost, start = say("Sign-up closes, and the clocks of its first matches run at once."), say("Start now")
    return Wording(lines(planned, cost), [(start, None)], say("Keep the set time"), Style.DANGER)


@word.register
def _how_many_days(question: questions.HowManyDays) -> Wording:
    if question.is_on_break:
        offered = [(say("End the pause now"), 0), *((_end_pause_in(days), days) for days in _BREAK_DAYS)]
        return Wording(say("This tournament is paused. When should its pause end?"), offered)
    # Translators: a tournament is about to be paused. "Daily" and "relaxed" are the names of two slow clocks.
    text = say(
        "For how long? Its daily and relaxed clocks wait, and so does its end date. Anyone who likes can still play."
    )
    return Wording(text, [(_pause_for(days), days) for days in _BREAK_DAYS])


def _end_pause_in(days: int) -> Text:
    if days % 7:
        # Translators: a button. "It" is a tournament's pause.
        return plural("End it in {count} day", "End it in {count} days", days)
    # Translators: a button. "It" is a tournament's pause.
    return plural("End it in {count} week", "End it in {count} weeks", days // 7)


def _pause_for(days: int) -> Text:
    if days % 7:
        # Translators: a button.
        return plural("Pause for {count} day", "Pause for {count} days", days)
    # Translators: a button.
    return plural("Pause for {count} week", "Pause for {count} weeks", days // 7)


@word.register
def _exclude(question: questions.Exclude) -> Wording:
    # Translators: "they" is that one member. To lift it is to end the exclusion.
    text = say(
        "Exclude {name} from rated matches and events? They leave this season's leaderboard and "
        "their tournaments, and their rated matches in progress end. The same command lifts it.",
        name=name(question.member),
    )
    # Translators: a button that bars a member from rated play.
    offered = [(say("Exclude"), False)]
    if not question.results:
        return Wording(text, offered, style=Style.DANGER)
    # Translators: a button.
    voiding = plural("Exclude, and void {count} result", "Exclude, and void {count} results", question.results)
    # Translators: "their" is one member's, and "it" is that member's exclusion.
    season = say("You can also void all of their results in this season. Lifting it does not bring those back.")
    return Wording(lines(text, season), [*offered, (voiding, True)], style=Style.DANGER)


@word.register
def _readmit(question: questions.Readmit) -> Wording:
    text = say("{name} is excluded from rated matches and events. Lift that?", name=name(question.member))
    # Translators: a button. "It" is a member's exclusion.
    voiding = plural("Keep it, and void {count} result", "Keep it, and void {count} results", question.results)
    offered = [(say("Lift the exclusion"), True), *[(voiding, False)] * bool(question.results)]
    return Wording(text, offered, say_as("an exclusion", "Keep it"))


@word.register
def _change_ratings(question: questions.ChangeRatings) -> Wording:
    text = lines(
        # Translators: a sentence about how ratings are worked out follows this, and another follows "New:".
        sentences(bold(say_as("a rating rule", "Now:")), rating_rules_text(question.old)),
        sentences(bold(say_as("a rating rule", "New:")), rating_rules_text(question.new)),
        say(
            "Every result of season {number} is rated again, so ratings and ranks can move. "
            "Later seasons keep the new rule, and earlier ones stay as they are.",
            number=question.season,
        ),
    )
    # Translators: a button. "It" is the rule by which ratings are worked out.
    change = say("Change it, and rate the season again")
    # Translators: a button. "It" is the rule by which ratings are worked out.
    return Wording(text, [(change, None)], say("Keep it as it is"))


@word.register
def _which_division(question: questions.WhichDivision) -> Wording:
    offered = [
        (plural("Division {number} ({count} player)", "Division {number} ({count} players)", size, number=key), key)
        for key, size in question.among.items()
    ]
    menu = say("Choose a division") if len(offered) > MOST_OFFERED else None
    return Wording(say("In which division is {name} to play?", name=name(question.player)), offered, menu=menu)


@word.register
def _which_round(question: questions.WhichRound) -> Wording:
    offered = [
        (say("Round {number}: won by {name}", number=number, name=plain_name(winner.called)), number)
        if winner
        else (say("Round {number}: no result", number=number), number)
        for number, winner in question.among.items()
    ]
    return Wording(say("Those two have more than one fixture. Which do you mean?"), offered)


@word.register
def _drop(question: questions.Drop) -> Wording:
    # Translators: to drop is to take that one player out of a tournament.
    text = say("{name} has a match under way, and would lose it. Drop them?", name=name(question.player))
    # Translators: a button that takes one player out of a tournament.
    drop = say("Drop them")
    # Translators: a button that leaves one player in a tournament.
    return Wording(text, [(drop, None)], say("Keep them in"), Style.DANGER)
