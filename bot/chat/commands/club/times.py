"""Reading a time that an organiser types. Where it could mean two moments, they are asked which."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo

from dateutil import parser, tz
from dateutil.relativedelta import relativedelta

from bot.chat.commands.club.zones import ABBREVIATIONS, region_of, zone_named
from bot.chat.transport.reply import Reply
from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal

_UNIT_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_SPAN = r"(\d{1,5}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])[ ,]*"
_DAYS_ON = {"today": 0, "tonight": 0, "tomorrow": 1}
_DOTTED_TIME = r"(?<![\d./])([01]?\d|2[0-3])[.h]([0-5]\d)(?![\d.])(?!,? (?:at )?\d\d?[.h]\d\d(?![\d.]))"
"""Of two in a row, the first is a date."""
_CLOCK = r"\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?|\d\d? ?[ap]m"
_SMALL_HOURS_END = "03:00"
"""An evening may well run until then, and hardly anyone lives so little behind UTC."""
_PARTS = ("year", "month", "day", "hour", "minute", "second", "microsecond")
_DEFAULTS = datetime.fromisoformat("2000-01-01T00:00"), datetime.fromisoformat("2004-03-03T03:00")
"""A part that is left out follows the parser's default, so it differs between these two."""
_UNREADABLE = (
    "I could not read that time. Give a span like `90m` or `3d`, "
    "or a time like `Friday 19:00`, `tomorrow 7pm` or `2030-01-31 19:00 Europe/Berlin`."
)


async def typed_time(club: Club, reply: Reply, text: str) -> float:
    return read_time(text, club.now(), await house_rules.time_zone(club.db, reply.guild_id))


def read_time(text: str, now: float, zone: tzinfo) -> float:
    """A span from now, a Discord timestamp, or the next such date and time: in `zone`, unless it names another."""
    text = " ".join(text.lower().split()).removeprefix("in ")
    if stamp := re.fullmatch(r"<t:(\d{1,12})(?::\w)?>", text):
        return float(stamp[1])
    if re.fullmatch(f"(?:{_SPAN})+", text):
        return now + sum(float(number) * _UNIT_SECONDS[unit[0]] for number, unit in re.findall(_SPAN, text))
    _check_is_one_kind(text)
    text, word = _split_off_zone(_start_of_range(_with_plain_time(text)))
    zone = zone_named(word) or zone
    try:
        moment = _wall_clock(text, datetime.fromtimestamp(now, zone))
        _check_is_one_moment(moment, word)
    except (ValueError, ArithmeticError):  # The parser's sums on a long number fail in several ways.
        raise Refusal(_UNREADABLE) from None
    return moment.timestamp()


def _check_is_one_kind(text: str) -> None:
    if re.fullmatch(r"([01]?[1-9]|10|2[0-3])\.(0[1-9]|1[0-2])", text):
        raise Refusal(f"Is that a time, or a date? Write `{text.replace('.', ':')}`, or the month's name.")
    if found := re.fullmatch(r"(\d)h([0-5]\d)", text):
        raise Refusal(f"Is that a span, or a time of day? Write `{found[1]}h {found[2]}m` or `{found[1]}:{found[2]}`.")


def _with_plain_time(text: str) -> str:
    """`19.30` is a time unless there is another. ISO's compact forms are written out."""
    text = re.sub(r"^(\d{4})-?(\d\d)-?(\d\d)[t ](\d\d)(\d\d)?(\d\d)?(?=$|z|\+| ?utc| ?gmt)", _iso_in_full, text)
    text = re.sub(r"\b(noon|midday)\b", "12:00", text)
    if ":" not in re.sub(r"\+.*", "", text) and not re.search(r"(?<![\d.])\d\d? ?[ap]m", text):
        text = re.sub(_DOTTED_TIME, r"\1:\2", text)
    return re.sub(r"(?<![\d.:])(\d\d?)\.(\d\d?)\.?(?=[ ,]|$)", r"\1/\2", text)


def _iso_in_full(found: re.Match[str]) -> str:
    return "{}-{}-{}t{}:{}:{}".format(*found.groups("00"))


def _start_of_range(text: str) -> str:
    """Of `19:00-21:00`. What follows the dash is an offset from UTC if it is earlier, or set off as offsets are."""
    found = re.search(rf"(?<![t\d:])({_CLOCK})( ?[-–] ?| to )({_CLOCK})", text)
    if not found or found[2] == " -":
        return text
    if found[2] == "-" and zone_named(f"-{found[3]}"):
        if _SMALL_HOURS_END <= found[3].zfill(5) <= found[1].zfill(5):
            return text
        raise Refusal(f"Is `{found[3]}` the end, or an offset? Give the start alone, or add `UTC-{found[3]}` to it.")
    if found[3].endswith("m") and not found[1].endswith("m"):
        raise Refusal(_UNREADABLE)
    return text.replace(found[0], found[1])


def _split_off_zone(text: str) -> tuple[str, str]:
    text = re.sub(r"(utc|gmt) ?([+-]) ?", r"\1\2", text)
    text = re.sub(rf"({_CLOCK}) ?(z$|utc|gmt|[+-]\d)", r"\1 \2", text)
    rest, _, word = text.rpartition(" ")
    if zone_named(word.strip("()")):
        return rest, word.strip("()")
    if region := region_of(word):  # Not taken as read, since Christmas and Easter are zones too.
        raise Refusal(f"If that is a time zone, write it in full: `{region}`.")
    return text, ""


def _wall_clock(text: str, now: datetime) -> datetime:
    if len(re.findall(_CLOCK, text)) > 1:  # The parser would take the last.
        raise ValueError
    words = re.sub(r"\b(tue|wed|thu)r?s?\b", r"\1", text.removeprefix("this ")).replace(",", " ").split()
    days_on = next((_DAYS_ON[word] for word in words if word in _DAYS_ON), None)
    weekday = next((day for word in words if (day := parser.parserinfo().weekday(word)) is not None), None)
    text = " ".join(word for word in words if word not in _DAYS_ON and parser.parserinfo().weekday(word) is None)
    given = _given(text) if text else {}
    moment = now.replace(hour=0, minute=0, second=0, microsecond=0, fold=0) + timedelta(days=days_on or 0)
    moment += relativedelta(**given)  # type: ignore[arg-type]
    if date_parts := given.keys() & {"year", "month", "day"}:
        if not date_parts >= {"month", "day"} or days_on is not None:
            raise ValueError
        if "year" not in given and moment.date() < now.date():
            moment += relativedelta(years=1, day=given["day"])
        if moment.day != given["day"]:  # 29 February, in a year without one.
            raise ValueError
        if weekday not in (None, moment.weekday()):
            raise Refusal(f"{moment.day} {moment:%B %Y} is a {moment:%A}. Did you mean that date, or the weekday?")
        return moment
    if "hour" not in given:
        raise Refusal("At what time? Add one, like `19:00`.") if words and not text else ValueError
    if "tonight" in words and moment.hour < 12:
        raise Refusal("In the evening? Write it like `19:00` or `7pm`.")
    if weekday is not None:
        moment += timedelta(days=(weekday - moment.weekday()) % 7)
    return moment + timedelta(days=1 if weekday is None else 7) if days_on is None and moment <= now else moment


def _given(text: str) -> dict[str, int]:
    """The parts that the text states. Day and month may come in either order, unless the year comes first."""
    readings = []
    for dayfirst in (False,) if re.search(r"\d{4}[-/.]?\d", text) else (False, True):
        with suppress(ValueError):
            first, second = (
                parser.parse(text, default=each, dayfirst=dayfirst, tzinfos=_refuse_zone) for each in _DEFAULTS
            )
            readings.append(
                {part: getattr(first, part) for part in _PARTS if getattr(first, part) == getattr(second, part)}
            )
    if not readings:
        raise ValueError
    if readings[0] != readings[-1]:
        raise Refusal("Is that the day and then the month, or the other way round? Write the month's name.")
    return readings[0]


def _refuse_zone(name: str | None, offset: int | None) -> None:
    """Any that could be understood has been taken off already."""
    if name or offset is not None:
        raise ValueError


def _check_is_one_moment(moment: datetime, zone_word: str) -> None:
    if not tz.datetime_exists(moment):
        raise Refusal(f"The clocks go forward that night, and skip {moment:%H:%M}. Which other time did you mean?")
    if moment.utcoffset() != (later := moment.replace(fold=1)).utcoffset():
        raise Refusal(
            f"The clocks go back that night, so {moment:%H:%M} comes twice. "
            f"End it with `UTC{moment:%z}` for the first, or `UTC{later:%z}` for the second."
        )
    if len(zone_word) > 2 and zone_word in ABBREVIATIONS and moment.tzname() != zone_word.upper():
        raise Refusal(
            f"On that date {ABBREVIATIONS[zone_word]} keeps {moment.tzname()}, not {zone_word.upper()}. "
            f"Did you mean its local time? Then write `{moment.tzname()}`; otherwise an offset, like `UTC+1`."
        )
