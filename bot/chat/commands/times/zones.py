"""Time zones as people name them."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache

from bot.club.errors import Refusal
from bot.club.time_zones import abbreviations, local_places, places, zone_of
from bot.language.spoken import ENGLISH, every
from engine.text import Language, say

CLOCK = r"\d\d?[:.]\d\d(?::[\d.]+)?(?: ?[ap]m)?|\d\d? ?[ap]m"
_OFFSET = re.compile(r"(?:utc|gmt|z)?(?:([+-])(\d\d?):?([0-5]\d)?)?")
_FURTHEST = {"+": 14, "-": 12, None: 0}


def zone_named(word: str) -> tzinfo | None:
    """For a word in lower case: a region, an abbreviation, or an offset such as `utc+1`."""
    if word and (offset := _OFFSET.fullmatch(word)) and (hours := int(offset[2] or 0)) <= _FURTHEST[offset[1]]:
        return timezone(timedelta(hours=hours, minutes=int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1))
    key = abbreviations().get(word) or next((each for each in places() if each.lower() == word), None)
    return zone_of(key) if key else None


def split_off_zone(text: str) -> tuple[str, list[tzinfo]]:
    """The rest, and what its last word may mean. In July, CET may be the time that is kept in Berlin, or in winter."""
    text = re.sub(rf"({CLOCK}) ?(z$|utc|gmt|[+-]\d)", r"\1 \2", re.sub(r"(utc|gmt) ?([+-]) ?", r"\1\2", text))
    rest, _, word = text.rpartition(" ")
    if zone := zone_named(word := word.strip("()")):
        seasons = [datetime(2025, month, 1, tzinfo=zone) for month in (1, 7) if word in abbreviations()]
        return rest, [
            zone,
            *(timezone(each.utcoffset() or timedelta()) for each in seasons if each.tzname() == word.upper()),
        ]
    if rest and len(keys := _named(word, ENGLISH)) == 1:  # Not taken as read, since Christmas and Easter are zones too.
        raise Refusal(say("If that is a time zone, write it in full: `{zone}`.", zone=keys[0]))
    return text, []


def regions_named(text: str) -> list[str]:
    """By their own name, a city's, their country's or an abbreviation. A server's zone follows its clock changes."""
    return next(filter(None, (_named(text, language) for language in every())), [])


def _named(text: str, language: Language) -> list[str]:
    text = folded(text)
    return list(dict.fromkeys(key for key, plain, _ in _names(language) if plain == text))


def regions_like(text: str, language: Language = ENGLISH) -> dict[str, str]:
    """By their labels."""
    text = folded(text)
    names = [each for one in dict.fromkeys((language, ENGLISH)) for each in _names(one)]
    return {key if text in folded(key) else f"{key} ({name})": key for key, plain, name in names if text in plain}


def folded(text: str) -> str:
    """Without capitals or accents, which people leave out, and with one Turkish i."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("ı", "i").replace("_", " "))
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


@cache
def _names(language: Language) -> list[tuple[str, str, str]]:
    """Each zone with each of its names, folded and as it is written."""
    names = (
        {key: [key, *each] for key, each in places().items()} if language is ENGLISH else local_places(language.locale)
    )
    return [(key, folded(name), name) for key in names for name in names[key]]
