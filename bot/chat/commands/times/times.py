"""Every moment that a typed time could mean. dateparser reads the days and the spans, in many languages.

It guesses where it is unsure, and drops what it cannot place, so the zone and the clock are taken off first, and the
bot's own languages are put into English by `phrases`.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from bot.chat.commands.times.phrases import Phrase, phrases
from bot.chat.commands.times.zones import CLOCK, split_off_zone, zone_named
from bot.club.errors import Refusal
from bot.language.spoken import ENGLISH
from bot.sheets.limits import EARLIEST_DAY
from engine.text import Language, say

_LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "uk", "tr", "el"]
_RESPELT = {
    r"(?<=\d) ?w(?![a-z])": " week ",
    r"\b(wed|thu)r?s?\b": r"\1",
    r"([ap])\.m\.?": r"\1m",
    r"^(this|am|el|le) |\b(at|um|a las|à|alle) (?=\d)": "",
    r"(?<=[^+-] )(?!20[2-5])([01]\d|2[0-3])([0-5]\d)$": r"\1:\2",
}
"""What dateparser misreads, or stumbles on."""
_HOUR = re.compile(
    r"(?<![\d:./-])(\d\d?)(?:[:.h]([0-5]\d)(?::([0-5]\d))?|(?= ?(?:[ap]m|h|uhr)\b|$)) ?([ap]m|h|uhr)?(?![\w:./-])"
)
_SPAN = re.compile(r"([^\W\d]+ )?((\d+(\.\d+)? ?|an? )[^\W\d]+ *(and )?)+( [^\W\d]+)?")
_DAY, _FURTHEST_SECONDS = timedelta(days=1), 10 * 366 * 24 * 3600
# Translators: the examples are typed, and a test reads them. Put their words into your language, but keep 90m, 3d and
# the last one.
_UNREADABLE = say(
    "I could not read that time. Give a span like `90m` or `3d`, "
    "or a time like `Friday 19:00`, `tomorrow 7pm` or `2030-01-31 19:00 Europe/Berlin`."
)
# Translators: the examples are typed, and a test reads them. Put their words into your language.
_UNREADABLE_DAY = say("I could not read that date. Give one like `yesterday`, `Tuesday`, `2 Nov` or `2024-11-02`.")
_NO_HOUR = say("At what time? Add one, like `19:00`.")


def meanings(text: str, now: float, home: tzinfo, *, is_end: bool = False, own: Language = ENGLISH) -> list[float]:
    """The earliest first. Those in the past are left out, unless there is no other. This can take half a second."""
    text = " ".join(text.lower().replace(", ", " ").split())
    if stamp := re.fullmatch(r"<t:(\d{1,12})(?::\w)?>", text):
        return [float(stamp[1])]
    moments: set[float] = set()
    for rest, named in _parts(text, own):
        homes = [each for each in (home, *named[:1]) if str(each) != "UTC"] or [home]  # Nobody lives in UTC.
        for zone in named or [home]:
            with suppress(ValueError, OverflowError):
                moments |= _moments(rest, datetime.fromtimestamp(now, zone), homes, is_end=is_end)
    if not moments:
        raise Refusal(_UNREADABLE)
    return sorted(each for each in moments if now < each < now + _FURTHEST_SECONDS) or [min(moments)]


def days_past(text: str, today: date, own: Language = ENGLISH) -> list[date]:
    """Every day up to today that it could mean, the latest first."""
    found = phrases(text, own)
    texts = [text] if found is None else {each.day for each in found if each.day}
    if not (days := {day for each in texts for day in _days_past(each, today)}):
        raise Refusal(_UNREADABLE_DAY)
    if not (possible := [each for each in days if EARLIEST_DAY <= each <= today]):
        raise Refusal(say("The date must not be in the future, or before {year}.", year=EARLIEST_DAY.year))
    return sorted(possible, reverse=True)


def _parts(text: str, own: Language) -> list[tuple[str | Phrase, list[tzinfo]]]:
    """Each reading of the time, with the zones that it names."""
    read = [(phrases(rest, own), named) for rest, named in map(split_off_zone, _starts_of_range(text))]
    if all(found is None for found, _ in read):
        for spelling, plain in _RESPELT.items():
            text = re.sub(spelling, plain, text).strip()
        return list(map(split_off_zone, _starts_of_range(text)))
    every = [(each, named) for found, named in read for each in found or () if not each.day.startswith("last")]
    if every and all(each.lacks_hour for each, _ in every):
        raise Refusal(_NO_HOUR)
    return [(each if each.hours else each.day, named) for each, named in every if not each.lacks_hour]


def _days_past(text: str, today: date) -> set[date]:
    text = " ".join(text.lower().replace(",", " ").split()).removeprefix("on ").replace("last night", "yesterday")
    text, had_last = re.subn(r"^last ", "", text)
    text, orders = _with_date_orders(re.sub(r"(?<=\d)\.$|[t ]\d\d?(:\d\d(:\d\d)?|(:\d\d)? ?[ap]m)$", "", text))
    orders += ["YMD"] * bool(re.fullmatch(r"\d\d-\d\d-\d\d", text))
    base, past = today + _DAY * (not had_last), {"PREFER_DATES_FROM": "past"}
    if re.search(r"\d", text):
        parts = past | {"REQUIRE_PARTS": ["day", "month"]}
        read = [_parse(text, base, "absolute", "day", DATE_ORDER=each, **parts) for each in orders]
    else:
        read = [_parse(text, base, "absolute", "day", **past)]
    relative = _parse(text, today, "relative", "part_of_day day week", **past)
    return {each.date() for each in ([relative] if relative else read) if each}


def _with_date_orders(text: str) -> tuple[str, list[str]]:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", re.sub(r"(?<![\d.])(\d\d?)\.(\d\d?)(?![\d.])", r"\1/\2", text))
    return text, ["YMD"] if re.search(r"\d{4}[-/.]\d", text) else ["DMY", "MDY"]


def _starts_of_range(text: str) -> list[str]:
    """Of `19:00-21:00`. What follows the dash is an offset from UTC if it is earlier, but not in the small hours."""
    if not (found := re.search(rf"(?<![t\d:.])({CLOCK})(-| ?– ?| - | to )({CLOCK})", text)):
        return [text]
    start = text.replace(found[0], found[1])
    if found[2] != "-" or not zone_named(f"-{found[3]}"):
        return [start]
    return [text] if "03:00" <= found[3].zfill(5) <= found[1].zfill(5) else [start, text]


def _moments(text: str | Phrase, now: datetime, homes: list[tzinfo], *, is_end: bool) -> set[float]:
    if isinstance(text, Phrase):
        return _instants(_days(text.day, now, homes), list(text.hours), now)
    if re.fullmatch(r"\d{4}-?\d\d-?\d\d[t ]\d\d(:?\d\d(:?\d\d(\.\d+)?)?)?", text):
        return _instants({datetime.fromisoformat(text.upper()): 0}, [timedelta()], now)
    text = re.sub(r"[^\W\d]{4,}", lambda word: _in_figures(word[0], now), text)
    span, moments = _span(re.sub(r"^(\d)h(\d\d)$", r"\1h \2m", text), now), set[float]()
    # Of two in a row the first is a date, but a bare number is the clock only if nothing else is.
    for clock in sorted(_HOUR.finditer(text), key=lambda each: (each[0].isdigit(), -each.start())):
        rest = f"{text[: clock.start()]} {text[clock.end() :]}".strip()
        is_span = span and clock[4] == "h" and (re.search(r"\d", rest) or (not rest and int(clock[1]) < 8))
        if not is_span and (rest or clock[2] or clock[4]):
            moments = _instants(_days(rest, now, homes), _hours(clock, rest), now)
            if moments and rest:
                return moments
    if span:
        return moments | {now.timestamp() + span.total_seconds()}
    if (days := _days(text, now, homes) if text else {}) and not (is_end or re.search(r"\d", text)):
        raise Refusal(_NO_HOUR)
    return moments | _instants(days, [_DAY - timedelta(seconds=1) if is_end else timedelta()], now)


def _in_figures(word: str, now: datetime) -> str:
    """Noon and midnight."""
    return f"{found.hour}:00" if (found := _parse(word, now, "absolute", "time")) else word


def _hours(clock: re.Match[str], day: str) -> list[timedelta]:
    """`7:30` may be in the evening, unless it is written as in a land of 24-hour clocks. `0:00` may end the day."""
    hours = [hour := int(clock[1])]
    if clock[4] in ("am", "pm"):
        hours = [hour % 12 + 12 * (clock[4] == "pm")] * (hour <= 12)
    elif clock[0].strip() == "0:00":
        hours.append(24)
    elif re.fullmatch(r"([1-9]|1[01])([:.]\d\d)? ?", clock[0]) and not re.search(r"\d\.|\d{4}[-/]", day):
        hours.append(hour + 12)
    past = timedelta(minutes=int(clock[2] or 0), seconds=int(clock[3] or 0))
    return [timedelta(hours=each) + past for each in hours if each <= 24]


def _span(text: str, now: datetime) -> timedelta | None:
    found = _parse(text, now, "relative", "time day week month year") if _SPAN.fullmatch(text) else None
    return found - _midnight(now) if found else None


def _days(text: str, now: datetime, homes: list[tzinfo]) -> dict[datetime, int]:
    """The midnight that begins each, with the days until it comes again, if it does. Tomorrow is the typist's."""
    if not text or re.search(r"\d:\d|\d ?[ap]m\b", text) or _parse(text, now, "relative", "time"):
        return {} if text else {_midnight(now): 1}
    relative = (_parse(text, now.astimezone(each), "relative", "part_of_day day week month") for each in homes)
    if found := {_midnight(each): 0 for each in relative if each}:
        return found if _SPAN.fullmatch(text) or not re.search(r"\d", text) else {}
    if not re.search(r"\d", text):
        day = _parse(text, now - _DAY, "absolute", "part_of_day day")
        return {_midnight(day) + 7 * weeks * _DAY: 7 for weeks in range(1 + ("next" in text))} if day else {}
    text, orders = _with_date_orders(text)
    read = (
        _parse(text, now - _DAY, "absolute", "day", DATE_ORDER=each, REQUIRE_PARTS=["day", "month"]) for each in orders
    )
    dates = {each: 0 for each in read if each}
    weekdays = (day for word in re.findall(r"[^\W\d]{3,}", text) if dates for day in _days(word, now, homes))
    return dates | {day: 7 for day in weekdays if all(day.weekday() != each.weekday() for each in dates)}


def _instants(days: dict[datetime, int], hours: list[timedelta], now: datetime) -> set[float]:
    """A time that a clock change skips, or repeats, has two."""
    walls = ((day + hour, again) for day, again in days.items() for hour in hours)
    ahead = [wall + again * _DAY * (wall <= now.replace(tzinfo=None)) for wall, again in walls]
    return {wall.replace(tzinfo=now.tzinfo, fold=fold).timestamp() for wall in ahead for fold in (0, 1)}


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def _parse(text: str, today: date, kind: str, periods: str, **more: Any) -> datetime | None:
    """None unless it is precise to one of `periods`, and names no zone."""
    from dateparser.date import DateDataParser  # Here, since it takes 20 MB and few members ever type a time.

    settings: Any = {"RELATIVE_BASE": _midnight(today), "PREFER_DATES_FROM": "future", "RETURN_TIME_AS_PERIOD": True}
    found = DateDataParser(
        _LANGUAGES, settings=settings | {"PARSERS": [f"{kind}-time"], "TIMEZONE": "UTC"} | more
    ).get_date_data(text)
    return found.date_obj if found.date_obj and not found.date_obj.tzinfo and found.period in periods.split() else None
