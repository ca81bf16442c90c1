"""What a cell may mean as a date. Whether the day or the month comes first is a matter for the whole file."""

import re
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cache, lru_cache

from bot.sheets.reading.headings import heading_key
from bot.sheets.reading.vocabulary import Vocabulary

_CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<![^\s,]))(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?\s?m\b\.?)?"
    r"\s?(?:z|utc|gmt|uhr|h)?\s?(?:[+-]\d\d:?\d\d$)?",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_NUMBER, _WORD = re.compile(r"\d+"), re.compile(r"[^\W\d_]{3,}")
_DOTTED_WORD = re.compile(r"(?:[^\W\d_]\.?){2,}")
_LONGEST_CHARACTERS = 60
_DAY_SECONDS = 24 * 3600
_MONTHS = "january february march april may june july august september october november december"
_LANGUAGES = "en de fr es it pt nl da sv tr el ru uk pl ro hu"
"""Where two of them use a word for different months, the earlier has it."""


@dataclass(frozen=True, slots=True)
class Written:
    """The two days are the same unless the order matters, and one is None if only the other order makes a date."""

    if_day_first: date | None
    if_month_first: date | None
    time: time | None


def read_date(text: str, today: date, vocabulary: Vocabulary) -> Written | None:
    """A year of two digits is the latest that is not after next year. A time zone is ignored."""
    if len(text) > _LONGEST_CHARACTERS:
        return None
    if serial := _SERIAL.fullmatch(text):
        seconds = min(round(float(f"0.{serial[2] or 0}") * _DAY_SECONDS), _DAY_SECONDS - 1)
        day = _SERIAL_ZERO + timedelta(int(serial[1]))
        return Written(day, day, time(seconds // 3600, seconds // 60 % 60, seconds % 60) if seconds else None)
    moment = None
    if clock := _CLOCK.search(text):
        half = 12 * (clock[4].lower() == "p") if clock[4] else _half_in(text, vocabulary)
        hour = int(clock[1]) if half is None else int(clock[1]) % 12 + half
        try:
            moment = time(hour, int(clock[2]), int(clock[3] or 0))
        except ValueError:
            return None
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    days = _days(text.strip(), today.year, vocabulary)
    return Written(*days, moment) if any(days) else None


def month_in(text: str, vocabulary: Vocabulary) -> int | None:
    """The last that is named, since a weekday may come before it: "mar" is also Tuesday."""
    keys = [heading_key(word) for word in reversed(_WORD.findall(text))]
    months = (known.get(key) for known in (_months(), vocabulary.months) for key in keys) if keys else ()
    return next(filter(None, months), None)


def _half_in(text: str, vocabulary: Vocabulary) -> int | None:
    words = _DOTTED_WORD.findall(text) if vocabulary.halves else ()
    return next((vocabulary.halves[key] for key in map(heading_key, words) if key in vocabulary.halves), None)


@lru_cache(maxsize=1024)
def _days(text: str, this_year: int, vocabulary: Vocabulary) -> tuple[date | None, date | None]:
    def day_of(year: str, month: str | int, day: str) -> date | None:
        if len(year) not in (2, 4) or len(day) > 2:
            return None
        whole_year = int(year) if len(year) == 4 else this_year + 1 - (this_year + 1 - int(year)) % 100
        try:
            return date(whole_year, int(month), int(day))
        except (ValueError, OverflowError):
            return None

    compact = _COMPACT.fullmatch(text)
    match compact.groups() if compact else _NUMBER.findall(text):
        case year, month, day if len(year) == 4:
            found = day_of(year, month, day)
        case first, second, year:
            return day_of(year, second, first), day_of(year, first, second)
        case first, second if named := month_in(text, vocabulary):
            found = day_of(first, named, second) if len(first) == 4 else day_of(second, named, first)
        case _:
            found = None
    return found, found


@cache
def _months() -> dict[str, int]:
    """dateparser has the words, but takes far too long over each date to be given a file of them."""
    from dateparser.languages.loader import default_loader  # Here, since most files name no month.

    return {
        heading_key(word): number
        for language in reversed(_LANGUAGES.split())
        for number, month in enumerate(_MONTHS.split(), 1)
        for word in default_loader.get_locale(language).info[month]
    }
