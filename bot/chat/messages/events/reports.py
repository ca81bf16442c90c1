"""A reported result: waiting, recorded, voided or dropped."""

from bot.chat.messages import routes
from bot.chat.messages.events.corrections import RATINGS_REDONE, consequences
from bot.chat.messages.events.nights import enter_result_button
from bot.chat.messages.words import (
    call,
    day_text,
    meeting_text,
    name,
    pings,
    rating_change,
    small,
    title,
    void_text,
    when,
)
from bot.chat.transport.post import Button, Post, Style
from bot.club.reporting.recording import Recorded
from bot.club.reporting.reports import Waiting
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Member
from bot.model.results import Report, Result
from bot.model.tournaments import Tournament
from engine.text import Text, Words, joined, laid_out, lines, plural, say, say_as, sentences


def waiting(made: Waiting) -> Post:
    submission, report = made.submission, made.submission.report
    reporter, opponent, claim = name(report.reporter), call(report.opponent), _claim(report, submission.event)
    if made.disputed:
        text = lines(
            # Translators: said to one of two players who have each reported their match's result.
            say("{player}, your two reports differ.", player=opponent),
            # Translators: {result} is a whole sentence, such as "Ann beat Bob 5–3."
            say("{player} reported: {result}", player=name(report.opponent), result=_outcome(made.disputed)),
            # Translators: {result} is a whole sentence, such as "Ann beat Bob 5–3."
            say("{player} reports: {result}", player=reporter, result=claim),
            say("Nothing is recorded until one is confirmed. Is this later one right?"),
        )
    elif report.opponent.is_guest:
        text = lines(say("{player} reports a match against a guest.", player=reporter), claim)
    else:
        text = lines(say("{player}, is this right?", player=opponent), claim)
    if report.replaces_id:
        # Translators: of a reported result.
        text = lines(text, say("It would replace match {number}.", number=report.replaces_id))
    who = (
        say("Only an organiser can confirm this.")
        if submission.needs_organiser or report.opponent.is_guest
        else say("An organiser can also answer.")
    )
    # Translators: of a reported result that nobody has confirmed. {when} is such as "in 7 days".
    lapse = say("It lapses {when}.", when=when(report.expires_at))
    buttons = [
        Button(say_as("a reported result", "Confirm"), routes.CONFIRM_RESULT(report.id), Style.SUCCESS),
        Button(say("Reject"), routes.REJECT_RESULT(report.id)),
    ]
    return Post(
        _noted(text),
        footer=lines(small(_why_unrated(report, submission.event)), small(sentences(who, lapse))),
        rows=[buttons],
        pings=pings(report.opponent, by=report.reporter),
        name=f"report-{report.id}",
    )


def recorded(done: Recorded, by: Member) -> Post:
    report, match_id = done.report, done.results[0].match_id
    event = done.revision.event if done.revision else None
    said = [_noted(_claim(report, event))]
    if done.former_id:
        # Translators: of a reported result.
        said.append(say("It replaces match {number}.", number=done.former_id))
    if done.former_id or report.played_on:
        said += [RATINGS_REDONE] * report.rated
    elif report.rated:
        said += (
            laid_out("{} {}", name(each), rating_change(result))
            for each, result in zip((report.winner, report.loser), done.results, strict=True)
        )
    if event and event.seeding_of(report.winner.id) in event.withdrawn:
        said.append(
            say(
                "{player} is still withdrawn. An organiser can reinstate them with `/tournament rule`.",
                player=name(report.winner),
            )
        )
    source = say("Match {number} · Reported, and confirmed by {member}.", number=match_id, member=name(by))
    return Post(
        lines(*said, *consequences(done.revision)),
        footer=lines(small(_why_unrated(report, event)), small(source)),
        rows=[[enter_result_button(event)]] if event and event.open_tables else [],
        name=f"reported-{match_id}",
    )


def changed(record: MatchRecord, win: Result) -> Post:
    """In place of `recorded`, once its result has been voided, replaced or restored."""
    outcome = meeting_text(Meeting.of(record))
    if win.void:
        text = laid_out("~~{}.~~\n{}", outcome, void_text(win))
    else:
        text = laid_out("{}.\n{}", outcome, say("This result was void, and counts again."))
    # Translators: it was played elsewhere, and a member reported its result.
    return Post(_noted(text), footer=small(say("Match {number} · Reported.", number=record.id)))


def rejected(report: Report, by: Member) -> Post:
    text = say(
        "{member} rejected the report that {winner} beat {loser}.",
        member=name(by),
        winner=name(report.winner),
        loser=name(report.loser),
    )
    return Post(_noted(text))


def ended(report: Report) -> Post:
    winner, loser = name(report.winner), name(report.loser)
    if report.is_replaced:
        text = say("The report that {winner} beat {loser} was replaced by another one.", winner=winner, loser=loser)
    else:
        text = say(
            "The report that {winner} beat {loser} lapsed unanswered. `/result` makes a new one.",
            winner=winner,
            loser=loser,
        )
    return Post(_noted(text))


def _noted(text: Words) -> Text:
    return laid_out("📝 {}", text)


def _outcome(report: Report) -> Text:
    winner, loser = name(report.winner), name(report.loser)
    if report.loser_score is None:
        return say("{winner} beat {loser}.", winner=winner, loser=loser)
    return say(
        "{winner} beat {loser} {score}.", winner=winner, loser=loser, score=f"{report.length}–{report.loser_score}"
    )


def _claim(report: Report, event: Tournament | None) -> Words:
    facts = [
        plural("{count}-point match", "{count}-point match", report.length),
        say_as("a match", "rated") if report.rated else say_as("a match", "unrated"),
        # Translators: an item in a list of facts about a match. A friendly belongs to no tournament.
        say("settles their fixture in {tournament}", tournament=title(event.called)) if event else say("a friendly"),
        # Translators: an item in a list of facts about a match.
        say("played on {date}", date=day_text(report.played_on)) if report.played_on else None,
    ]
    return lines(_outcome(report), joined(" · ", facts))


def _why_unrated(report: Report, event: Tournament | None) -> Text | None:
    if report.rated or (event and not event.terms.rated):
        return None
    if not (report.winner.may_compete and report.loser.may_compete):
        # Translators: of a match and its two players.
        return say("It is unrated, since one of them cannot play rated matches here.")
    return say("Reported results are unrated in this server. `/admin results` changes that for later ones.")
