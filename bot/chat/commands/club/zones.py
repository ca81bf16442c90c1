"""Time zones as people name them."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache

from bot.chat.commands.play.suggestions import MOST_CHOICES
from bot.club.errors import Refusal
from bot.club.time_zones import zone_keys, zone_of

_REGIONS = {
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Lisbon": "wet west",
    "Europe/London": "bst",
    "Europe/Moscow": "msk",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
ABBREVIATIONS = {each: region for region, names in _REGIONS.items() for each in names.split()}
_OFFSET = re.compile(r"(?:utc|gmt|z)?(?:([+-])(\d\d?):?([0-5]\d)?)?")
_FURTHEST = {"+": 14, "-": 12, None: 0}


def zone_named(word: str) -> tzinfo | None:
    """For a word in lower case: a region, an abbreviation, or an offset such as `utc+1`."""
    if word and (offset := _OFFSET.fullmatch(word)) and (hours := int(offset[2] or 0)) <= _FURTHEST[offset[1]]:
        return timezone(timedelta(hours=hours, minutes=int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1))
    key = ABBREVIATIONS.get(word) or _regions().get(word)
    return zone_of(key) if key else None


def read_region(text: str) -> str:
    """A server's zone is a region, so that it follows the clock changes."""
    word = "_".join(text.lower().split())
    if key := _regions().get(word) or ABBREVIATIONS.get(word) or region_of(word):
        return key
    raise Refusal("I do not know that time zone. Type a large city near you, and choose one like `Europe/Berlin`.")


def region_of(city: str) -> str | None:
    keys = [key for lower, key in _regions().items() if lower.endswith(f"/{city}")]
    return keys[0] if len(keys) == 1 else None


def regions_like(text: str) -> list[str]:
    word = "_".join(text.lower().split())
    return [key for lower, key in _regions().items() if word in lower][:MOST_CHOICES]


@cache
def _regions() -> dict[str, str]:
    """By their names in lower case. Those under Etc are left out, since their signs are the wrong way round."""
    keys = sorted(key for key in zone_keys() if "/" in key and not key.startswith("Etc/"))
    return {key.lower(): key for key in ("UTC", *keys)}
