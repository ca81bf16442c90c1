"""Rows as CSV, and files as zips, each split to fit an upload."""

import csv
import io
import re
from collections.abc import AsyncIterator, Sequence
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

from bot.sheets.workbook import Cell

File = tuple[str, bytes]
Row = Sequence[Cell]

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_NOT_PLAIN_TEXT = re.compile(
    rf"""\s*[=+\-@＝＋－＠'].*               # a formula
       | \W*\d[\d\We]*([ap]m)?              # a number, or a date or a time in figures
       | (?=.*\d)[\d\W]*({_MONTH})[\d\W]*   # a date with its month's name
       | true | false | \#n/a | \#[a-z/0]+[!?]""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
"""What a spreadsheet would work out, or take for an error's code."""
_ZIP_BYTES_A_FILE = 256


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_PLAIN_TEXT.fullmatch(name) else name


async def sheets(name: str, headings: Row, rows: AsyncIterator[Row], most_bytes: int) -> AsyncIterator[File]:
    """Each begins with the headings, and with the mark by which Excel knows UTF-8."""
    head = _line(headings).encode("utf-8-sig")
    number, content = 1, bytearray(head)
    async for row in rows:
        if len(content) + len(line := _line(row).encode()) > most_bytes:
            yield _numbered(name, number, "csv"), bytes(content)
            number, content = number + 1, bytearray(head)
        content += line
    yield _numbered(name, number, "csv"), bytes(content)


async def zips(name: str, files: AsyncIterator[File], most_bytes: int) -> AsyncIterator[File]:
    number, waiting = 1, await anext(files, None)
    while waiting:
        with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            while waiting:
                archive.writestr(*waiting)
                waiting = await anext(files, None)
                index_bytes = _ZIP_BYTES_A_FILE * (len(archive.filelist) + 1)
                if waiting and content.tell() + len(waiting[1]) + index_bytes > most_bytes:
                    break
        yield _numbered(name, number, "zip"), content.getvalue()
        number += 1


def _line(row: Row) -> str:
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerow(map(_written, row))
    return line.getvalue()


def _written(cell: Cell) -> str | float | None:
    if isinstance(cell, date):
        return cell.isoformat(" ", "minutes") if isinstance(cell, datetime) else cell.isoformat()
    return as_text(cell) if isinstance(cell, str) else cell


def _numbered(name: str, number: int, suffix: str) -> str:
    return f"{name}.{suffix}" if number == 1 else f"{name}-part-{number}.{suffix}"
