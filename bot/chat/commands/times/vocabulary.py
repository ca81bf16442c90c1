"""A language's words for times, each with what it may mean in the few English terms that `phrases` reads.

Months, weekdays and units come from dateparser and Babel. The small words between them come from the catalogue.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from babel.dates import get_day_names, get_month_names
from babel.units import format_unit

from bot.chat.commands.times.zones import folded
from engine.text import Language, say_as

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
UNITS = ("year", "month", "week", "day", "hour", "minute")
NEAR_DAYS = {
    "2 day ago": "day before yesterday",
    "1 day ago": "yesterday",
    "0 day ago": "today",
    "in 1 day": "tomorrow",
    "in 2 day": "day after tomorrow",
    "in 1 week": "next week",
}
"""By dateparser's name for each."""

_EVERYWHERE = {
    "m": {"minute"},
    "min": {"minute"},
    "h": {"hour", "hundred"},
    "d": {"day"},
    "w": {"week"},
    "am": {"am"},
    "pm": {"pm"},
}
"""So that `90m` is never 90 months."""
_SMALL_WORDS = {
    # Translators: this and the entries after it are words that people type in a time. List every form that they use,
    # with commas between, or write - if your language has none. Capitals and accents make no difference. Months,
    # weekdays, "today" and "tomorrow" are known already. Here: what stands before the hour, as in "at 8".
    "at": say_as("typed", "at (8)"),
    # Translators: what stands before a weekday or a date, as in "on Friday", "the 3rd of March" or "until Friday".
    "on": say_as("typed", "on (Friday)"),
    # Translators: what follows an hour that could be in the morning or the evening. An ending counts as a word.
    "oclock": say_as("typed", "(8) o'clock"),
    # Translators: what follows an hour of the 24-hour clock, so that with 8 it is the morning.
    "hundred": say_as("typed", "(20:00) hours"),
    # Translators: what follows an hour to add 30 minutes.
    "thirty": say_as("typed", "(8) and a half"),
    # Translators: what stands before an hour to take 30 minutes off, as German "halb 8" is 7:30.
    "halfto": say_as("typed", "half to (8)"),
    "morning": say_as("typed", "in the morning"),
    # Translators: any part of the day from noon to 21:00.
    "afternoon": say_as("typed", "in the afternoon"),
    # Translators: any part of the day from 16:00 to 03:00.
    "evening": say_as("typed", "in the evening"),
    # Translators: any part of the day from 18:00 to 05:00.
    "night": say_as("typed", "at night"),
    "12:00": say_as("typed", "at noon"),
    "0:00": say_as("typed", "at midnight"),
    # Translators: only what is not simply "this" or "today" with "evening".
    "today evening": say_as("typed", "tonight"),
    # Translators: any other words for it than the usual one.
    "yesterday": say_as("typed", "yesterday"),
    "day after tomorrow": say_as("typed", "the day after tomorrow"),
    "this": say_as("typed", "this (Friday or evening)"),
    "next": say_as("typed", "next (Friday or week)"),
    "last": say_as("typed", "last (Friday)"),
    # Translators: it may stand before the span or after it.
    "in": say_as("typed", "in (2 hours)"),
    # Translators: it may stand before the span or after it.
    "ago": say_as("typed", "(2 days) ago"),
    "30 minute": say_as("typed", "half an hour"),
    # Translators: any everyday words for it that a dictionary would not give first.
    "hour": say_as("typed", "(2) hours"),
    # Translators: any everyday words for it that a dictionary would not give first.
    "day": say_as("typed", "(2) days"),
    # Translators: any everyday words for it that a dictionary would not give first.
    "week": say_as("typed", "(2) weeks"),
    # Translators: words and endings that add nothing, like "of" and "rd" in "3rd of March".
    "": say_as("typed", "(3)rd, of (March)"),
}
# Translators: the numbers 1 to 12 as people type them in a time, in order. Put / between the forms of one number.
_NUMBERS = say_as("typed", "one/a/an, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
_WORD = r"[^\W\d_]+"
_FIGURES = r"\d+(?:[:./-]\d+|,5\b)*\.?"


def glosses(text: str, language: Language) -> list[set[str]] | None:
    """What each of its words may mean, with figures as they stand. None if the language lacks one of them."""
    words, senses = re.findall(rf"{_FIGURES}|{_WORD}|[^\s.,'’-]", _plain(text)), _senses(language)
    found = []
    while words:
        length = next((each for each in range(len(words), 0, -1) if tuple(words[:each]) in senses), 0)
        if not length and not words[0][0].isdecimal():
            return None
        found.append(senses[tuple(words[:length])] if length else {words[0].replace(",", ".")})
        del words[: length or 1]
    return found


def puts_the_day_first(language: Language) -> bool:
    return bool(_dateparsers_data(language).get("date_order") == "DMY")


@cache
def _senses(language: Language) -> dict[tuple[str, ...], set[str]]:
    senses = defaultdict[tuple[str, ...], set[str]](set)
    for sense, form in _forms(language):
        senses[_key(form)].add(sense)
    for form in _dateparsers_data(language).get("skip", ()):
        senses.setdefault(_key(form), {""})
    for form, meant in _EVERYWHERE.items():
        senses[form,] = meant | senses[form,] - {"month"}
    return {key: meant for key, meant in senses.items() if any(key)}


def _key(form: str) -> tuple[str, ...]:
    return tuple(re.findall(_WORD, _plain(form)))


def _plain(text: str) -> str:
    """With "p. m." as one word."""
    return re.sub(r"(?<![^\W\d])([^\W\d])\. ?([^\W\d])\b", r"\1\2", folded(text))


def _forms(language: Language) -> Iterator[tuple[str, str]]:
    data, locale = _dateparsers_data(language), language.locale
    for sense in (*MONTHS, *WEEKDAYS, *UNITS, "am", "pm", "in", "ago"):
        yield from ((sense, form) for form in data.get(sense, ()))
    for name, sense in NEAR_DAYS.items():
        yield from ((sense, form) for form in data.get("relative-type", {}).get(name, ()))
    for number, form in get_month_names("wide", locale=locale).items():
        yield MONTHS[number - 1], form
    for number, form in get_day_names("wide", locale=locale).items():
        yield WEEKDAYS[number], form
    for unit in UNITS:
        yield from ((unit, format_unit(count, f"duration-{unit}", locale=locale)) for count in (1, 2, 5))
    for sense, entry in _SMALL_WORDS.items():
        yield from ((sense, form) for form in language.word(entry).split(","))
    for number, forms in enumerate(language.word(_NUMBERS).split(","), 1):
        yield from ((str(number), form) for form in forms.split("/"))


@cache
def _dateparsers_data(language: Language) -> dict[str, Any]:
    from dateparser.languages.loader import default_loader  # Here, since it takes 20 MB.

    with suppress(ValueError):  # It lacks the language.
        return dict(default_loader.get_locale(language.locale.partition("_")[0]).info)
    return {}
