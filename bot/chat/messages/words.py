"""Names and small phrases that many messages share."""

import unicodedata
from collections.abc import Sequence
from datetime import date

from bot.chat.transport.post import Pings
from bot.chat.transport.user_text import MARKS, escaped, marked
from bot.language.catalogue import Day
from bot.model.homes import Home
from bot.model.levels import Level
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Player, Someone
from bot.model.results import Result
from bot.model.standings import SeasonRecord
from bot.model.terms import Terms
from engine.clock import Pace
from engine.color import ByColor, Color
from engine.text import Computed, Fact, Number, Text, Words, joined, laid_out, plural, say, say_as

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


def shown_name(called: Words, limit: int = _NAME_LENGTH, *, user_id: int | None = None) -> Words:
    """Either a name that someone gave, or our own words for whatever has none."""
    return called if isinstance(called, Text) else literal(called, limit, user_id=user_id)


def plain_name(called: Words, limit: int | None = None) -> Words:
    """For a label or a picture, where there is no markup to escape."""
    return called if isinstance(called, Text) else one_line(called)[:limit] or "?"


def name(player: Someone) -> Text:
    return bold(shown_name(player.called, user_id=player.user_id))


def bold(words: Fact) -> Text:
    return laid_out("**{}**", words)


def labelled(label: Fact, content: Fact) -> Text:
    # Translators: only the punctuation, as in "Table 1: A – B".
    return say("{label}: {content}", label=label, content=content)


def headed(label: Fact, content: Fact) -> Text:
    # Translators: only the punctuation.
    return say("**{label}:** {content}", label=label, content=content)


def small(words: Words | None) -> Words:
    """A line of small print, or nothing."""
    return laid_out("-# {}", words) if words else ""


def name_in_list(player: Player, among: int) -> Words:
    return shown_name(player.called, min(_LISTED_CHARACTERS // among, _NAME_LENGTH), user_id=player.user_id)


def title(tournament_name: Words) -> Text:
    return bold(shown_name(tournament_name, LONGEST_TITLE))


def meeting_text(meeting: Meeting) -> Text:
    """A loser with no points may only have been reported without a score, so then none is given."""
    first, second = map(name, meeting.players)
    if not meeting.points:
        return say("{first} vs {second}", first=first, second=second)
    won, lost = meeting.points
    if not lost:
        return say("{winner} beat {loser}", winner=first, loser=second)
    return say("{winner} beat {loser} {score}", winner=first, loser=second, score=f"{won}–{lost}")


def void_text(result: Result) -> Text:
    if result.replaced_by:
        return say("This result is void: match {number} replaces it.", number=result.replaced_by)
    return say("This result is void.")


def side(record: MatchRecord, color: Color) -> Text:
    return laid_out("{} {}", DISCS[color], name(record.players[color]))


def pings(*players: Player, by: Player | None) -> Pings:
    """Those of the players who can be notified, and want to be."""
    users = [player.user_id for player in dict.fromkeys(players) if player.user_id and player.preferences.pings]
    return Pings(users, by=by.user_id if by else None)


def call(player: Player) -> Words:
    """A mention, unless the player has turned pings off."""
    return f"<@{player.user_id}>" if player.user_id and player.preferences.pings else name(player)


def terms_text(terms: Terms, *, clock: bool = True) -> Words:
    parts = [
        plural("{count}-point match", "{count}-point match", terms.length),
        say_as("a match", "rated") if terms.rated else say_as("a match", "unrated"),
        say("no days away") if terms.pace.is_slow and not terms.allows_away else None,
        pace_text(terms.pace, terms.length) if clock else None,
        say("tutor on") if terms.tutor else None,
    ]
    return joined(" · ", parts)


def link(record: MatchRecord) -> str:
    return jump(record.home, record.where, record.board_id)


def jump(home: Home, channel_id: int, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{home.guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def channel_list(channel_ids: frozenset[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in sorted(channel_ids))


def first_few(shown: Sequence[Words], total: int, separator: str = ", ") -> Words:
    items, more = joined(separator, shown), total - len(shown)
    return plural("{items} and {count} more", "{items} and {count} more", more, items=items) if more > 0 else items


def sentence(reason: Words) -> Text:
    """For the engine's reasons, which have neither a capital nor a full stop."""
    return Computed(lambda language: f"{_capitalised(language.word(reason))}.".replace("*", "\\*"))


def capitalised(words: Words) -> Text:
    return Computed(lambda language: _capitalised(language.word(words)))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def when(moment: float, style: str = "R") -> str:
    """A time that each reader's Discord shows in their own terms."""
    return f"<t:{int(moment)}:{style}>"


def day_text(day: date) -> Text:
    return Day(day)


def level_text(level: Level) -> Text:
    return laid_out("{} (PR {})", capitalised(level.label), Number(level.measured_pr, 1))


def duration(seconds: int) -> Text:
    """In the largest unit that it is several of, so that a day is 24 hours."""
    size = next(size for size in (86400, 3600, 60, 1) if seconds > size and not seconds % size)
    count = seconds // size
    return {
        86400: plural("{count} day", "{count} days", count),
        3600: plural("{count} hour", "{count} hours", count),
        60: plural("{count} minute", "{count} minutes", count),
        1: plural("{count} second", "{count} seconds", count),
    }[size]


def pace_text(pace: Pace, length: int | None = None) -> Text:
    """For a match of that length, or else for any."""
    if pace is Pace.NONE:
        return say("no clock")
    turn, reserve = duration(pace.turn_seconds), pace.reserve_seconds(length or 1)
    if not length and reserve != pace.reserve_seconds(2):
        # Translators: both are lengths of time, such as "2 minutes". A point is a point of the match's length.
        return say("{turn} a turn, then a reserve of {reserve} for each point", turn=turn, reserve=duration(reserve))
    if pace.is_slow:
        days = reserve // 86400
        return plural(
            "{turn} a turn, then a {count}-day reserve", "{turn} a turn, then a {count}-day reserve", days, turn=turn
        )
    minutes = reserve // 60
    return plural(
        "{turn} a turn, then a {count}-minute reserve",
        "{turn} a turn, then a {count}-minute reserve",
        minutes,
        turn=turn,
    )


def series_text(names: tuple[Words, Words], series: ByColor[int], home: Home) -> Text:
    white, red = series.both
    leader, score = names[white < red], f"{max(white, red)}–{min(white, red)}"
    if not home.has_ratings:
        if white == red:
            return say("In this chat, the score is level at {score}.", score=score)
        return say("In this chat, {name} leads {score}.", name=leader, score=score)
    if white == red:
        return say("Rematch: the series is level at {score}.", score=score)
    return say("Rematch: {name} leads the series {score}.", name=leader, score=score)


def season_name(season: SeasonRecord) -> Words:
    if season.plan.name:
        return literal(season.plan.name, LONGEST_SEASON_NAME)
    return say("season {number}", number=season.number)


def rating_change(result: Result) -> Text:
    before, after = (f"{each:.0f}" for each in (result.rating_before, result.rating_after))
    return laid_out("{} → **{}** ({})", before, after, signed(result.change, 1))


def signed(value: float, digits: int = 3) -> Text:
    return Number(value, digits, signed=True)
