"""What a cell may mean as a match's length or its score."""

import re
from datetime import date

from bot.sheets.reading.dates import month_in, read_date
from engine.match import MAX_LENGTH

_WHOLE = re.compile(r"(\d{1,18})(?:[.,]0{1,2})?")
_LENGTH = re.compile(r"(?:to )?(\d{1,2})(?:[.,]0+)?[ -]?(?:p|pts?|points?|pointer|point match)?\.?", re.IGNORECASE)
# A spreadsheet takes 7:3 for a time, and gives it seconds.
_SCORE = re.compile(r"\(?(\d{1,3}) ?(?:[-‐‑‒–—−:/ x]|to) ?(\d{1,3})(?::00(?: [AP]M)?)?\)?", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(\d\d?)\W{0,2}[^\W\d]{3,9}\.?|[^\W\d]{3,9}\W{0,2}(\d\d?)")


def whole_number(text: str) -> int | None:
    return int(found[1]) if (found := _WHOLE.fullmatch(text)) else None


def read_length(text: str) -> int | None:
    if text.lower() == "dmp":  # Double match point
        return 1
    found = _LENGTH.fullmatch(text)
    return int(found[1]) if found and 1 <= int(found[1]) <= MAX_LENGTH else None


def read_score(text: str) -> tuple[int, int] | None:
    return (int(found[1]), int(found[2])) if (found := _SCORE.fullmatch(text)) else None


def score_behind_date(text: str, today: date) -> tuple[int, int] | None:
    """The higher first. A spreadsheet makes 7 March or 3 July of 7-3, and July 2000 of 7-0, so the order is lost."""
    if (found := _DAY_AND_MONTH.fullmatch(text)) and (month := month_in(text)):
        points = month, int(found[1] or found[2])
    elif (written := read_date(text, today)) and (day := written.if_day_first or written.if_month_first):
        points = (day.month * day.day, 0) if day.year == 2000 and 1 in (day.day, day.month) else (day.month, day.day)
    else:
        return None
    return max(points), min(points)
