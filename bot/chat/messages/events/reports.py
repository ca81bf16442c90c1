"""A reported result: waiting, recorded, voided or dropped."""

from bot.chat.messages import routes
from bot.chat.messages.events.corrections import consequences
from bot.chat.messages.events.nights import enter_result_button
from bot.chat.messages.words import call, day_text, meeting_text, name, pings, rating_change, title, void_text, when
from bot.chat.transport.post import Button, Post, Style
from bot.club.reporting.recording import Recorded
from bot.club.reporting.reports import Waiting
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Member
from bot.model.results import Report, Result
from bot.model.tournaments import Tournament
from engine.text import say


def waiting(made: Waiting) -> Post:
    submission, report = made.submission, made.submission.report
    lines = [f"📝 {call(report.opponent)}, is this right?", _claim(report, submission.event)]
    if report.opponent.is_guest:
        lines[0] = f"📝 {name(report.reporter)} reports a match against a guest."
    if made.disputed:
        lines = [
            f"📝 {call(report.opponent)}, your two reports differ.",
            f"{name(report.opponent)} reported: {_outcome(made.disputed)}",
            f"{name(report.reporter)} reports: {_claim(report, submission.event)}",
            "Nothing is recorded until one is confirmed. Is this later one right?",
        ]
    if report.replaces_id:
        lines.append(f"It would replace match {report.replaces_id}.")
    who = (
        "Only an organiser can confirm this."
        if submission.needs_organiser or report.opponent.is_guest
        else "An organiser can also answer."
    )
    buttons = [
        Button(say("Confirm"), routes.CONFIRM_RESULT(report.id), Style.SUCCESS),
        Button(say("Reject"), routes.REJECT_RESULT(report.id)),
    ]
    return Post(
        "\n".join(lines),
        footer="\n".join([*_why_unrated(report, submission.event), f"-# {who} It lapses {when(report.expires_at)}."]),
        rows=[buttons],
        pings=pings(report.opponent, by=report.reporter),
        name=f"report-{report.id}",
    )


def recorded(done: Recorded, by: Member) -> Post:
    report, match_id = done.report, done.results[0].match_id
    event = done.revision.event if done.revision else None
    lines = [f"📝 {_claim(report, event)}"]
    lines += [f"It replaces match {done.former_id}."] * bool(done.former_id)
    if done.former_id or report.played_on:
        lines += ["Ratings are worked out again."] * report.rated
    elif report.rated:
        lines += (
            f"{name(each)} {rating_change(result)}"
            for each, result in zip((report.winner, report.loser), done.results, strict=True)
        )
    if event and event.seeding_of(report.winner.id) in event.withdrawn:
        lines.append(
            f"{name(report.winner)} is still withdrawn. An organiser can reinstate them with `/tournament rule`."
        )
    return Post(
        "\n".join([*lines, *consequences(done.revision)]),
        footer="\n".join(
            [*_why_unrated(report, event), f"-# Match {match_id} · Reported, and confirmed by {name(by)}."]
        ),
        rows=[[enter_result_button(event)]] if event and event.open_tables else [],
        name=f"reported-{match_id}",
    )


def changed(record: MatchRecord, win: Result) -> Post:
    """In place of `recorded`, once its result has been voided, replaced or restored."""
    outcome = f"{meeting_text(Meeting.of(record))}."
    text = (
        f"📝 ~~{outcome}~~\n{void_text(win)}" if win.void else f"📝 {outcome}\nThis result was void, and counts again."
    )
    return Post(text, footer=f"-# Match {record.id} · Reported.")


def rejected(report: Report, by: Member) -> Post:
    return Post(f"📝 {name(by)} rejected the report that {name(report.winner)} beat {name(report.loser)}.")


def ended(report: Report) -> Post:
    winner, loser = name(report.winner), name(report.loser)
    if report.is_replaced:
        return Post(f"📝 The report that {winner} beat {loser} was replaced by another one.")
    return Post(f"📝 The report that {winner} beat {loser} lapsed unanswered. `/result` makes a new one.")


def _outcome(report: Report) -> str:
    score = "" if report.loser_score is None else f" {report.length}–{report.loser_score}"
    return f"{name(report.winner)} beat {name(report.loser)}{score}."


def _claim(report: Report, event: Tournament | None) -> str:
    fixture = f"settles their fixture in {title(event.name)}" if event else "a friendly"
    day = [f"played on {day_text(report.played_on)}"] if report.played_on else []
    facts = f"{report.length}-point match", "rated" if report.rated else "unrated", fixture, *day
    return f"{_outcome(report)}\n{' · '.join(facts)}"


def _why_unrated(report: Report, event: Tournament | None) -> list[str]:
    if report.rated or (event and not event.terms.rated):
        return []
    if not (report.winner.may_compete and report.loser.may_compete):
        return ["-# It is unrated, since one of them cannot play rated matches here."]
    return ["-# Reported results are unrated in this server. `/admin results` changes that for later ones."]
