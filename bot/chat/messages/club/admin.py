"""What those who manage a server are told."""

from datetime import datetime

from bot.chat.messages import routes
from bot.chat.messages.questions import question
from bot.chat.messages.words import (
    LONGEST_SEASON_NAME,
    call,
    channel_list,
    literal,
    name,
    pings,
    season_name,
    when,
)
from bot.chat.transport.post import NOBODY, Button, Post, Style
from bot.club.fixtures.outcomes import PairingOutcome
from bot.club.servers.exclusions import Verdict
from bot.club.time_zones import zone_of
from bot.language.catalogue import Catalogue
from bot.language.spoken import own_name
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.servers import Rules
from bot.model.standings import SeasonPlan, SeasonRecord
from bot.model.study.puzzles import Schedule
from engine.rating import RatingRules
from engine.text import Text, say

EXPORT_BEGINS = "The files follow, and a last message says when they are all there. If it stops before that, try again."
_LAPSED = " The end date has passed, so its fixture scores nothing."


def called_off(record: MatchRecord, pairing_outcome: PairingOutcome | None) -> str:
    fate = (
        ""
        if not pairing_outcome
        else _LAPSED
        if pairing_outcome.has_lapsed
        else " Its tournament pairing will be played again."
    )
    return f"Match {record.id} is called off.{fate}"


def exclusion_text(member: Member, verdict: Verdict) -> str:
    if not verdict.is_excluded:
        return f"{name(member)} can play rated matches and join events again, and is back on the leaderboard."
    voided = f" Results that are now void: {verdict.voided:,}." * bool(verdict.voided)
    return f"{name(member)} is excluded from rated matches and events.{voided}"


def rules_text(rules: Rules) -> str:
    threading = "always" if rules.always_threads else "when asked for, or when the channel is taken"
    return f"Matches may start in {channel_list(rules.channels) or 'any channel'}.\nThreads: {threading}."


def time_zone_text(rules: Rules, now: float) -> str:
    local = datetime.fromtimestamp(now, zone_of(rules.time_zone))
    return f"Times that are typed here are now read in `{rules.time_zone}`, where it is {local:%H:%M}."


def language_text(language: Catalogue) -> Text:
    return say(
        "Language of public posts in this server: **{language}**. Messages that are already there keep theirs until "
        "I next redraw them.",
        language=own_name(language.code),
    )


def reports_text(rules: Rules) -> str:
    verb = "count" if rules.rates_reports else "do not count"
    return f"From now on, results that are reported with `/result` {verb} for ratings."


def rating_rules_text(rules: RatingRules) -> str:
    if rules.has_ramp:
        return f"Ratings start at {rules.start}, and a newcomer's moves up to five times as fast."
    return f"Ratings start at {rules.start}, and a newcomer's moves no faster than anyone else's."


def champion_role_text(role_id: int | None, *, can_move: bool) -> str:
    if not role_id:
        return "There is no champion's role now. Whoever has the old one keeps it."
    text = f"<@&{role_id}> moves to the winner of each tournament from now on."
    return text if can_move else f"{text} I cannot give it yet: I need Manage Roles, and a role of my own above it."


def ask_season(present: SeasonRecord, plan: SeasonPlan, plan_id: int) -> Post:
    number = present.number + 1
    text = f"Everyone's rating begins again at {present.rules.start}. The old season stays viewable."
    if plan == SeasonPlan():
        return question(text, [Button(f"Start season {number}", routes.SEASON(number), Style.DANGER)], "Not now")
    buttons = [
        Button(f"Use for season {present.number}", routes.AMEND_SEASON(present.number, plan_id), Style.PRIMARY),
        Button(f"Start season {number}", routes.PLANNED_SEASON(number, plan_id), Style.DANGER),
    ]
    which = f"{_plan_text(plan)} Is that for the present season, or for a new one?\nWith a new one: {text}"
    return question(which, buttons, "Not now")


def season_amended(season: SeasonRecord) -> Post:
    return Post(f"### Season {season.number}\n{_plan_text(season.plan)}")


def season_turned(ended: SeasonRecord, new: SeasonRecord) -> Post:
    champion, title = ended.champion, season_name(ended)
    lines = [
        f"### Season {new.number} has begun",
        f"🏆 {call(champion)} is the champion of {title}." if champion else f"Nobody had a rated result in {title}.",
        _plan_text(new.plan),
        f"See how the last one ended with `/leaderboard season:{ended.number}`.",
    ]
    return Post(
        "\n".join(filter(None, lines)),
        pings=pings(champion, by=None) if champion else NOBODY,
        name=f"season-{new.number}",
    )


def _plan_text(plan: SeasonPlan) -> str:
    sentences = [f"It is called **{literal(plan.name, LONGEST_SEASON_NAME)}**."] * bool(plan.name)
    if plan.ends_at:
        sentences.append(f"It ends {when(plan.ends_at, 'f')}, {when(plan.ends_at)}.")
    return " ".join(sentences)


def puzzle_schedule(schedule: Schedule, now: float) -> str:
    if not schedule.channel_id:
        return "The daily puzzle is off. One that is open will still be revealed."
    zone = "in this server's time zone" if schedule.is_local else "UTC"
    text = f"A puzzle goes to <#{schedule.channel_id}> every day at {schedule.hour:02}:00 {zone}."
    if schedule.due_at and schedule.due_at > now:
        text += f" The open puzzle runs its course, so the next comes {when(schedule.due_at)}."
    return text
