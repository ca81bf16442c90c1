"""What a cell may mean as a match's length or its score."""

import re
from datetime import date

from bot.sheets.reading.dates import month_in, read_date
from bot.sheets.reading.vocabulary import Vocabulary, fits, numbers_in
from engine.match import MAX_LENGTH

_WHOLE = re.compile(r"(\d{1,18})(?:[.,]0{1,2})?")
_LENGTH = re.compile(r"(?:to )?(\d{1,2})(?:[.,]0+)?[ -]?(?:p|pts?|points?|pointer|point match)?\.?", re.IGNORECASE)
# A spreadsheet takes 7:3 for a time, and gives it seconds.
_SCORE = re.compile(r"\(?(\d{1,3}) ?(?:[-‐‑‒–—−:/ x]|to) ?(\d{1,3})(?::00(?: [AP]M)?)?\)?", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(\d\d?)\W{0,2}[^\W\d]{3,9}\.?|[^\W\d]{3,9}\W{0,2}(\d\d?)")


def whole_number(text: str) -> int | None:
    return int(found[1]) if (found := _WHOLE.fullmatch(text)) else None


def read_length(text: str, vocabulary: Vocabulary) -> int | None:
    if text.lower() == "dmp":  # Double match point
        return 1
    found = _LENGTH.fullmatch(text)
    numbers = [int(found[1])] if found else numbers_in(text) if fits(text, vocabulary.lengths) else []
    return numbers[0] if len(numbers) == 1 and 1 <= numbers[0] <= MAX_LENGTH else None


def read_score(text: str, vocabulary: Vocabulary) -> tuple[int, int] | None:
    if found := _SCORE.fullmatch(text):
        return int(found[1]), int(found[2])
    numbers = numbers_in(text) if fits(text, vocabulary.scores) else []
    return (numbers[0], numbers[1]) if len(numbers) == 2 else None


def score_behind_date(text: str, today: date, vocabulary: Vocabulary) -> tuple[int, int] | None:
    """The higher first. A spreadsheet makes 7 March or 3 July of 7-3, and July 2000 of 7-0, so the order is lost."""
    if (found := _DAY_AND_MONTH.fullmatch(text)) and (month := month_in(text, vocabulary)):
        points = month, int(found[1] or found[2])
    elif (written := read_date(text, today, vocabulary)) and (day := written.if_day_first or written.if_month_first):
        points = (day.month * day.day, 0) if day.year == 2000 and 1 in (day.day, day.month) else (day.month, day.day)
    else:
        return None
    return max(points), min(points)
