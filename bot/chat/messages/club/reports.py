"""A reported result: waiting, recorded or dropped."""

from bot.chat.messages import routes
from bot.chat.messages.words import call, name, pings, rating_change, when
from bot.chat.transport.post import Button, Post, Style
from bot.club.tournaments.reports import Recorded
from bot.model.players import Member
from bot.model.results import Report


def waiting(report: Report) -> Post:
    buttons = [
        Button("Confirm", routes.CONFIRM_RESULT(report.id), Style.SUCCESS),
        Button("Reject", routes.REJECT_RESULT(report.id)),
    ]
    return Post(
        f"📝 {call(report.opponent)}, is this right?\n{_claim(report)}",
        footer=f"-# An organiser can also answer. It lapses {when(report.expires_at)}.",
        rows=[buttons],
        pings=pings(report.opponent, by=report.reporter),
        name=f"report-{report.id}",
    )


def recorded(done: Recorded, by: Member) -> Post:
    report, match_id = done.report, done.results[0].match_id
    ratings = (
        f"{name(player)} {rating_change(result)}"
        for player, result in zip((report.winner, report.loser), done.results, strict=True)
        if result.is_rated
    )
    return Post(
        "\n".join([f"📝 {_claim(report)}", *ratings]),
        footer=f"-# Match {match_id} · Reported, and confirmed by {name(by)}.",
        name=f"reported-{match_id}",
    )


def rejected(report: Report, by: Member) -> Post:
    return Post(f"📝 {name(by)} rejected the report that {name(report.winner)} beat {name(report.loser)}.")


def ended(report: Report) -> Post:
    winner, loser = name(report.winner), name(report.loser)
    if report.is_replaced:
        return Post(f"📝 The report that {winner} beat {loser} was replaced by a later one.")
    return Post(f"📝 The report that {winner} beat {loser} lapsed unanswered. `/result` makes a new one.")


def _claim(report: Report) -> str:
    score = "" if report.loser_score is None else f" {report.length}–{report.loser_score}"
    fixture = f"settles their fixture in tournament {report.tournament_id}" if report.tournament_id else "a friendly"
    terms = f"{report.length}-point match · {'rated' if report.rated else 'unrated'} · {fixture}"
    return f"{name(report.winner)} beat {name(report.loser)}{score}.\n{terms}"
