"""Reading a results file, and asking its sender whatever the file leaves open."""

from dataclasses import replace
from datetime import date

from bot.club.questions import Answers, IsDayFirst, Unanswered, WhichColumn, WhichSpelling
from bot.sheets.apart import read_apart
from bot.sheets.errors import ColumnUnknown, DayOrMonth
from bot.sheets.values import Choices, Sheet


async def read(data: bytes, today: date, answers: Answers) -> Sheet:
    """Raises UnreadableSheet. The answers are all given at once, since each reading of a large file takes seconds."""
    choices = Choices()
    for asked, _ in answers.given:
        if isinstance(asked, WhichColumn):
            choices = replace(choices, columns=(*choices.columns, (asked.column, answers.to(asked))))
        elif isinstance(asked, IsDayFirst):
            choices = replace(choices, day_first=answers.to(asked))
        elif isinstance(asked, WhichSpelling):
            choices = replace(choices, code_page=answers.to(asked))
    try:
        return await read_apart(data, choices, today)
    except ColumnUnknown as doubt:
        raise Unanswered(WhichColumn(doubt.column, doubt.is_optional, doubt.candidates)) from None
    except DayOrMonth as doubt:
        raise Unanswered(IsDayFirst(doubt.cell, doubt.line, doubt.if_day_first, doubt.if_month_first)) from None
