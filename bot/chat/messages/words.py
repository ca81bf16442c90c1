"""Names and small phrases that many messages share."""

import unicodedata
from datetime import date

from bot.chat.transport.post import Pings
from bot.chat.transport.user_text import MARKS, escaped, marked
from bot.model.homes import Home
from bot.model.levels import Level
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Player, Someone
from bot.model.results import Result
from bot.model.standings import SeasonRecord
from bot.model.terms import Terms
from engine.clock import Pace
from engine.color import ByColor, Color

DISCS = {Color.WHITE: "⚪", Color.RED: "🔴"}
LONGEST_SEASON_NAME, LONGEST_TITLE = 40, 60
_LISTED_CHARACTERS = 64 * 14
"""Shared among the names in a list. With every one of them escaped, they still fit in one message."""
_NAME_LENGTH = 40
_LEFT_TO_RIGHT = "\u200e"
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need these.


def one_line(text: str) -> str:
    """Without line breaks, or invisible characters that could reorder the text around it."""
    return " ".join("".join(each if _is_visible(each) else " " for each in text).split())


def _is_visible(character: str) -> bool:
    return character in _JOINERS or not (character in MARKS or unicodedata.category(character) in ("Cc", "Cf", "Cs"))


def literal(text: str, limit: int = _NAME_LENGTH, *, user_id: int | None = None) -> str:
    """Someone's text, made unable to format, link or ping. If AutoMod objects, a mention of `user_id` stands in."""
    safe = escaped(one_line(text)[:limit].strip())
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in safe):
        # Or the figures beside it would run from right to left too, and a score of 0–1 would show as 1–0.
        safe = f"{_LEFT_TO_RIGHT}{safe}{_LEFT_TO_RIGHT}"
    return marked(safe or "?", f"<@{user_id}>" if user_id else "…")


def name(player: Someone) -> str:
    return f"**{literal(player.name, user_id=player.user_id)}**"


def listed(player: Player, among: int) -> str:
    return literal(player.name, min(_LISTED_CHARACTERS // among, _NAME_LENGTH), user_id=player.user_id)


def title(tournament_name: str) -> str:
    return f"**{literal(tournament_name, LONGEST_TITLE)}**"


def meeting_text(meeting: Meeting) -> str:
    """A loser with no points may only have been reported without a score, so then none is given."""
    first, second = map(name, meeting.players)
    if not meeting.points:
        return f"{first} vs {second}"
    return (
        f"{first} beat {second} {meeting.points[0]}–{meeting.points[1]}"
        if meeting.points[1]
        else f"{first} beat {second}"
    )


def void_text(result: Result) -> str:
    return (
        f"This result is void: match {result.replaced_by} replaces it."
        if result.replaced_by
        else "This result is void."
    )


def side(record: MatchRecord, color: Color) -> str:
    return f"{DISCS[color]} {name(record.players[color])}"


def pings(*players: Player, by: Player | None) -> Pings:
    """Those of the players who can be notified, and want to be."""
    users = [player.user_id for player in dict.fromkeys(players) if player.user_id and player.preferences.pings]
    return Pings(users, by=by.user_id if by else None)


def call(player: Player) -> str:
    """A mention, unless the player has turned pings off."""
    return f"<@{player.user_id}>" if player.user_id and player.preferences.pings else name(player)


def terms_text(terms: Terms, *, clock: bool = True) -> str:
    parts = [f"{terms.length}-point match", "rated" if terms.rated else "unrated"]
    parts += ["no days away"] * (terms.pace.is_slow and not terms.allows_away)
    return " · ".join([*parts, *[pace_text(terms.pace, terms.length)] * clock, *["tutor on"] * terms.tutor])


def link(record: MatchRecord) -> str:
    return jump(record.home, record.where, record.board_id)


def jump(home: Home, channel_id: int, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{home.guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def channel_list(channel_ids: frozenset[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in sorted(channel_ids))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(shown: list[str], total: int, separator: str = ", ") -> str:
    return separator.join(shown) + (f" and {total - len(shown):,} more" if total > len(shown) else "")


def sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:]}.".replace("*", "\\*")


def when(moment: float, style: str = "R") -> str:
    """A time that each reader's Discord shows in their own terms."""
    return f"<t:{int(moment)}:{style}>"


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def level_text(level: Level) -> str:
    return f"{level.value.capitalize()} (PR {level.measured_pr:g})"


def duration(seconds: int) -> str:
    """In the largest unit that it is several of, so that a day is 24 hours."""
    units = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
    unit = next(unit for unit, size in units.items() if seconds > size and not seconds % size)
    return count(seconds // units[unit], unit)


def pace_text(pace: Pace, length: int | None = None) -> str:
    """For a match of that length, or else for any."""
    if pace is Pace.NONE:
        return "no clock"
    turn, reserve = f"{duration(pace.turn_seconds)} a turn", pace.reserve_seconds(length or 1)
    if not length and reserve != pace.reserve_seconds(2):
        return f"{turn}, then a reserve of {duration(reserve)} for each point"
    if pace.is_slow:
        return f"{turn}, then a {reserve // 86400}-day reserve"
    return f"{turn}, then a {reserve // 60}-minute reserve"


def series_text(names: tuple[str, str], series: ByColor[int], home: Home) -> str:
    white, red = series.both
    if not home.has_ratings:
        if white == red:
            return f"In this chat, the score is level at {white}–{red}."
        return f"In this chat, {names[white < red]} leads {max(white, red)}–{min(white, red)}."
    if white == red:
        return f"Rematch: the series is level at {white}–{red}."
    return f"Rematch: {names[white < red]} leads the series {max(white, red)}–{min(white, red)}."


def season_name(season: SeasonRecord) -> str:
    return literal(season.plan.name, LONGEST_SEASON_NAME) if season.plan.name else f"season {season.number}"


def rating_change(result: Result) -> str:
    change = f"{result.change:+.1f}".replace("-", "−")
    return f"{result.rating_before:.0f} → **{result.rating_after:.0f}** ({change})"


def signed(equity: float, digits: int = 3) -> str:
    return f"{equity:+z.{digits}f}".replace("-", "−")
