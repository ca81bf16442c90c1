"""Reading a time that an organiser types."""

import re
from datetime import UTC, datetime

from bot.club.errors import Refusal

_UNIT_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_SPAN = r"(\d{1,5}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])[ ,]*"


def read_time(text: str, now: float) -> float:
    """A span from now, a date with a time, or a Discord timestamp. With no zone given, a time is UTC."""
    text = " ".join(text.lower().split()).removeprefix("in ")
    if stamp := re.fullmatch(r"<t:(\d{1,12})(?::\w)?>", text):
        return float(stamp[1])
    if re.fullmatch(f"(?:{_SPAN})+", text):
        return now + sum(float(number) * _UNIT_SECONDS[unit[0]] for number, unit in re.findall(_SPAN, text))
    try:
        moment = datetime.fromisoformat(re.sub(r" ?(utc|gmt)| (?=[+-])", "", text).upper())
    except ValueError:
        raise Refusal(
            "I could not read that time. Give a span like `90m`, `2h` or `3d`, "
            "or a time like `2030-01-31 19:00` (UTC) or `2030-01-31 19:00 +01:00`."
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
