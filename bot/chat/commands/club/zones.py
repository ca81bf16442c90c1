"""Time zones as people name them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo

from bot.club.errors import Refusal
from bot.club.time_zones import abbreviations, places, zone_of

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
    if rest and len(keys := regions_named(word)) == 1:  # Not taken as read, since Christmas and Easter are zones too.
        raise Refusal(f"If that is a time zone, write it in full: `{keys[0]}`.")
    return text, []


def regions_named(text: str) -> list[str]:
    """By their own name, a city's, their country's or an abbreviation. A server's zone follows its clock changes."""
    text = _plain(text)
    return [key for key, names in places().items() if text in map(_plain, (key, *names))]


def regions_like(text: str) -> dict[str, str]:
    """By their labels."""
    text = _plain(text)
    found = ((key, name) for key, names in places().items() for name in (key, *names) if text in _plain(name))
    return {key if text in _plain(key) else f"{key} ({name})": key for key, name in found}


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())
