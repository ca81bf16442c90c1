"""A time that is typed in one of the bot's other languages, as a day in English and the hours that it could mean.

A word may have several senses: "дня" is both "days" and "in the afternoon". Every choice that makes a phrase is kept.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import product

from bot.chat.commands.times.vocabulary import MONTHS, NEAR_DAYS, UNITS, WEEKDAYS, glosses, puts_the_day_first
from bot.language.spoken import ENGLISH, every
from engine.text import Language

_MOST_CHOICES = 512
_PARTS_OF_DAY = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(13),
    "afternoon": range(12, 22),
    "evening": range(16, 28),
    "night": range(18, 30),
}
"""The hours of each, counted on past midnight."""
_PART, _MONTH, _WEEKDAY, _UNIT = (f"(?:{'|'.join(each)})" for each in (_PARTS_OF_DAY, MONTHS, WEEKDAYS, UNITS))
_CLOCK = re.compile(
    r"(?<!\S)(?=(?P<all>(?P<at>(?:at )*)(?P<to>halfto )?(?P<hour>\d\d?)(?:[:.](?P<minute>[0-5]\d))?"
    r"(?: (?P<mark>oclock|hundred))?(?: (?P<past>[0-5]\d|thirty)(?: minute| oclock)?)?)(?!\S))"
)
_SPAN = rf"(?:\d+(?:\.5)? {_UNIT} ?)+"
_YEAR = r"(?: (\d{4})(?: year)?)?"


@dataclass(frozen=True, slots=True)
class Phrase:
    day: str
    """Or a span. Empty if none is named."""
    hours: tuple[timedelta, ...] = ()
    lacks_hour: bool = False
    """It names only a part of the day."""


def phrases(text: str, own: Language) -> set[Phrase] | None:
    """In the typist's `own` language if it reads there, and else in any. None for English, or a language we lack."""
    if re.fullmatch(r"[\d :hmdw]*", text):
        return None
    if own is not ENGLISH and (found := _read(text, own)):
        return found
    if text.isascii() and glosses(text, ENGLISH) is not None:
        return None
    readings = [found for each in every() if each is not ENGLISH and (found := _read(text, each)) is not None]
    return set().union(*readings) if readings else None


def _read(text: str, language: Language) -> set[Phrase] | None:
    if (senses := glosses(text, language)) is None:
        return None
    choices = product(*senses) if math.prod(map(len, senses)) <= _MOST_CHOICES else ()
    found = {each for words in choices for each in _phrases(" ".join(filter(None, words)), language)}
    spans = {each for each in found if re.fullmatch(f"in {_SPAN}", each.day) and not each.hours}
    could_be_a_clock = any(re.fullmatch(r"in (8|9|\d\d) hour", each.day) for each in spans)
    return spans if spans and not could_be_a_clock else found


def _phrases(text: str, language: Language) -> Iterator[Phrase]:
    parts = re.findall(rf"\b{_PART}\b", text)
    if len(set(parts)) > 1 or text.rpartition(" ")[2] in ("on", "at"):
        return
    if parts:
        text = re.sub(rf"\b(?:(?:at|on) )?{_PART}\b", "", re.sub(rf"\bthis (?={_PART}\b)", "today ", text))
    part, text = next(iter(parts), None), " ".join(text.replace("week next", "next week").split())
    text = re.sub(rf"^(in|ago) (?={_UNIT}\b)", r"\1 1 ", text)
    if (day := _day(text, language)) is not None and (day or part):
        yield Phrase(day, lacks_hour=bool(part))
    for clock in _CLOCK.finditer(text):
        before, after = text[: clock.start()], text[clock.end("all") :]
        if (day := _day(" ".join(f"{before} {after}".split()), language)) is None:
            continue
        # A bare number after a weekday is as likely to be the date.
        is_plain = part or clock["all"] != clock["hour"] or not re.fullmatch(rf"(\w+ )?{_WEEKDAY}|", day)
        is_marked = clock["at"] or clock["minute"] or part
        is_date = before.split()[-1:] == ["on"]
        if is_plain and (is_marked or not is_date) and (hours := _hours(clock, part, day)):
            yield Phrase(day, hours)


def _hours(clock: re.Match[str], part: str | None, day: str) -> tuple[timedelta, ...]:
    """The small hours of a day may begin it, or follow its evening."""
    hour, past = int(clock["hour"]), clock["past"]
    if hour > 24 or (past and (clock["minute"] or clock["to"] or not (clock["mark"] or past == "thirty"))):
        return ()
    if part:
        hours = {hour % 12 + each for each in (0, 12, 24)} if 0 < hour <= 12 else {hour, hour + 24}
        hours = {each for each in hours if each in _PARTS_OF_DAY[part]}
        hours = {each % 24 for each in hours} | (hours if day else set())
    elif clock["hour"] == "0":
        hours = {0, 24} if day and clock["minute"] in (None, "00") and not past else {0}
    else:
        is_of_24 = hour > 11 or clock["hour"][0] == "0" or clock["mark"] == "hundred"
        hours = {hour} if is_of_24 else {hour, hour + 12}
    minutes = 30 if past == "thirty" else int(past or clock["minute"] or 0)
    return tuple(timedelta(hours=each, minutes=minutes - 30 * bool(clock["to"])) for each in sorted(hours))


def _day(text: str, language: Language) -> str | None:
    """In a form that dateparser reads in one way. None if it is no day, and no span."""
    text = re.sub(r"^(in \d+ hour [0-5]\d)$", r"\1 minute", text)
    if found := re.fullmatch(rf"(?:(in|ago) )?({_SPAN})(?(1)|(in|ago)?)", text):
        return f"{found[2].strip()} ago" if "ago" in found.groups() else f"in {found[2].strip()}"
    text = re.sub(r"\bon ", "", text)
    if text in ("", *NEAR_DAYS.values()):
        return text
    if found := re.fullmatch(rf"(?:(this|last|next)(?: week)? )?({_WEEKDAY})(?(1)|(?: (last|next)(?: week)?)?)", text):
        return f"{found[1] or found[3] or ''} {found[2]}".removeprefix("this").strip()
    weekdays = re.findall(_WEEKDAY, text)
    date = _date(re.sub(rf"^{_WEEKDAY} | {_WEEKDAY}$", "", text, count=1), language)
    return " ".join([*weekdays, date]) if date else None


def _date(text: str, language: Language) -> str | None:
    """With slashes the order is left open, since that is how Americans write a date too."""
    is_day_first = puts_the_day_first(language)
    found = re.fullmatch(rf"(\d\d?)\.? ({_MONTH}){_YEAR}", text)
    if found := found or (None if is_day_first else re.fullmatch(rf"({_MONTH}) (\d\d?){_YEAR}", text)):
        return " ".join(filter(None, found.groups()))
    if is_day_first and (found := re.fullmatch(r"(\d\d?)\.(\d\d?)(?:\.(\d{4}|\d\d)?)?(?: year)?", text)):
        month, year = int(found[2]), f"20{found[3]}"[-4:] if found[3] else ""
        return f"{found[1]} {MONTHS[month - 1]} {year}".strip() if 1 <= month <= len(MONTHS) else None
    return text if re.fullmatch(r"\d+([/-])\d+(\1\d+)?|\d+\.\d+\.\d+", text) else None
