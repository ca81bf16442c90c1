"""What those who manage a server are told."""

from bot.chat.messages import routes
from bot.chat.messages.words import STARTING_RATING, channel_list, name, when
from bot.chat.transport.post import Button, Post, Style
from bot.model.matches import MatchRecord
from bot.model.puzzles import Schedule
from bot.model.servers import Rules


def called_off(record: MatchRecord) -> str:
    sequel = " Its tournament pairing will be played again." if record.tournament_id else ""
    return f"Match {record.id} is called off.{sequel}"


def voided(record: MatchRecord, *, is_replayed: bool) -> Post:
    white, red = map(name, record.players.both)
    rated = " Ratings are recomputed without it." if record.terms.rated else ""
    sequel = " It is too late to replay it, so the tournament's standings stay." if record.tournament_id else ""
    if is_replayed:
        sequel = " The tournament match will be played again, as soon as both players are free."
    return Post(f"The result of match {record.id}, {white} vs {red}, is void.{rated}{sequel}")


def rules_text(rules: Rules) -> str:
    threading = "always" if rules.always_threads else "when asked for, or when the channel is taken"
    return f"Matches may start in {channel_list(rules.channels) or 'any channel'}.\nThreads: {threading}."


def ask_season(number: int) -> Post:
    buttons = [
        Button("Not now", routes.DISMISS()),
        Button(f"Start season {number}", routes.SEASON(number), Style.DANGER),
    ]
    return Post(f"Everyone's rating begins again at {STARTING_RATING}. The old season stays viewable.", rows=[buttons])


def season_begun(number: int) -> Post:
    return Post(f"### Season {number} has begun\nSee how the last one ended with `/leaderboard season:{number - 1}`.")


def puzzle_schedule(schedule: Schedule, now: float) -> str:
    if not schedule.channel_id:
        return "The daily puzzle is off. One that is open will still be revealed."
    text = f"A puzzle goes to <#{schedule.channel_id}> every day at {schedule.hour:02}:00 UTC."
    if schedule.due_at and schedule.due_at > now:
        text += f" The open puzzle runs its course, so the next comes {when(schedule.due_at)}."
    return text
