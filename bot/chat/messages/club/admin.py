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
from engine.text import Number, Text, Typed, Words, laid_out, lines, say, say_as, sentences

EXPORT_BEGINS = say(
    "The files follow, and a last message says when they are all there. If it stops before that, try again."
)


def called_off(record: MatchRecord, pairing_outcome: PairingOutcome | None) -> Words:
    text = say("Match {number} is called off.", number=record.id)
    if not pairing_outcome:
        return text
    if pairing_outcome.has_lapsed:
        # Translators: follows "Match 12 is called off." The end date is that of its league.
        return sentences(text, say("The end date has passed, so its fixture scores nothing."))
    # Translators: follows "Match 12 is called off."
    return sentences(text, say("Its tournament pairing will be played again."))


def exclusion_text(member: Member, verdict: Verdict) -> Words:
    if not verdict.is_excluded:
        return say(
            "{name} can play rated matches and join events again, and is back on the leaderboard.", name=name(member)
        )
    return sentences(
        say("{name} is excluded from rated matches and events.", name=name(member)),
        say("Results that are now void: {number}.", number=Number(verdict.voided)) if verdict.voided else None,
    )


def rules_text(rules: Rules) -> Words:
    return lines(
        say("Matches may start in {channels}.", channels=channel_list(rules.channels))
        if rules.channels
        else say("Matches may start in any channel."),
        say("Threads: always.")
        if rules.always_threads
        else say("Threads: when asked for, or when the channel is taken."),
    )


def time_zone_text(rules: Rules, now: float) -> Text:
    local = datetime.fromtimestamp(now, zone_of(rules.time_zone))
    # Translators: the zone is like Europe/Berlin, and the time like 19:30.
    return say(
        "Times that are typed here are now read in `{zone}`, where it is {time}.",
        zone=rules.time_zone,
        time=f"{local:%H:%M}",
    )


def language_text(language: Catalogue) -> Text:
    return say(
        "Language of public posts in this server: **{language}**. Messages that are already there keep theirs until "
        "I next redraw them.",
        language=own_name(language.code),
    )


def reports_text(rules: Rules) -> Text:
    if rules.rates_reports:
        return say("From now on, results that are reported with `/result` count for ratings.")
    return say("From now on, results that are reported with `/result` do not count for ratings.")


def rating_rules_text(rules: RatingRules) -> Text:
    if rules.has_ramp:
        # Translators: it is the newcomer's rating that moves.
        return say("Ratings start at {rating}, and a newcomer's moves up to five times as fast.", rating=rules.start)
    # Translators: it is the newcomer's rating that moves.
    return say("Ratings start at {rating}, and a newcomer's moves no faster than anyone else's.", rating=rules.start)


def champion_role_text(role_id: int | None, *, can_move: bool) -> Words:
    if not role_id:
        return say("There is no champion's role now. Whoever has the old one keeps it.")
    return sentences(
        say("{role} moves to the winner of each tournament from now on.", role=f"<@&{role_id}>"),
        # Translators: "it" is the champion's role. Manage Roles is a permission: use Discord's name for it.
        None if can_move else say("I cannot give it yet: I need Manage Roles, and a role of my own above it."),
    )


def ask_season(present: SeasonRecord, plan: SeasonPlan, plan_id: int) -> Post:
    number, rating, not_now = present.number + 1, present.rules.start, say("Not now")
    target = routes.SEASON(number) if plan == SeasonPlan() else routes.PLANNED_SEASON(number, plan_id)
    start = Button(say("Start season {number}", number=number), target, Style.DANGER)
    if plan == SeasonPlan():
        afresh = say("Everyone's rating begins again at {rating}. The old season stays viewable.", rating=rating)
        return question(afresh, [start], not_now)
    amend = Button(
        say("Use for season {number}", number=present.number),
        routes.AMEND_SEASON(present.number, plan_id),
        Style.PRIMARY,
    )
    text = lines(
        # Translators: "that" is the name or the end which an admin has just typed.
        sentences(_plan_text(plan), say("Is that for the present season, or for a new one?")),
        say(
            "With a new one: Everyone's rating begins again at {rating}. The old season stays viewable.", rating=rating
        ),
    )
    return question(text, [amend, start], not_now)


def season_amended(season: SeasonRecord) -> Post:
    return Post(lines(laid_out("### {}", say("Season {number}", number=season.number)), _plan_text(season.plan)))


def season_turned(ended: SeasonRecord, new: SeasonRecord) -> Post:
    champion = ended.champion
    text = lines(
        laid_out("### {}", say("Season {number} has begun", number=new.number)),
        laid_out("🏆 {}", _crowned(ended, call(champion))) if champion else _uncrowned(ended),
        _plan_text(new.plan),
        say("See how the last one ended with {command}.", command=Typed(f"/leaderboard season:{ended.number}")),
    )
    return Post(text, pings=pings(champion, by=None) if champion else NOBODY, name=f"season-{new.number}")


def _crowned(season: SeasonRecord, champion: Words) -> Text:
    if season.plan.name:
        # Translators: the season is a name that an admin gave it, such as "Spring 2027".
        return say("{name} is the champion of {season}.", name=champion, season=season_name(season))
    return say("{name} is the champion of season {number}.", name=champion, number=season.number)


def _uncrowned(season: SeasonRecord) -> Text:
    if season.plan.name:
        # Translators: the season is a name that an admin gave it, such as "Spring 2027".
        return say("Nobody had a rated result in {season}.", season=season_name(season))
    return say("Nobody had a rated result in season {number}.", number=season.number)


def _plan_text(plan: SeasonPlan) -> Words:
    called, end = literal(plan.name, LONGEST_SEASON_NAME), plan.ends_at
    return sentences(
        say_as("a season", "It is called **{name}**.", name=called) if plan.name else None,
        # Translators: the date is like "30 June 2027 22:00", and the other like "in 3 months".
        say_as("a season", "It ends {date}, {in_time}.", date=when(end, "f"), in_time=when(end)) if end else None,
    )


def puzzle_schedule(schedule: Schedule, now: float) -> Words:
    if not schedule.channel_id:
        return say("The daily puzzle is off. One that is open will still be revealed.")
    channel, time = f"<#{schedule.channel_id}>", f"{schedule.hour:02}:00"
    text = (
        say("A puzzle goes to {channel} every day at {time} in this server's time zone.", channel=channel, time=time)
        if schedule.is_local
        else say("A puzzle goes to {channel} every day at {time} UTC.", channel=channel, time=time)
    )
    if not (schedule.due_at and schedule.due_at > now):
        return text
    # Translators: the argument is like "in 5 hours".
    wait = say("The open puzzle runs its course, so the next comes {in_time}.", in_time=when(schedule.due_at))
    return sentences(text, wait)
