"""From an .xlsx workbook to rows of text.

openpyxl streams a sheet, so a cell in its far corner, or one long text in every cell, costs no memory.
"""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.sheets.errors import COPY_THE_RESULTS, SheetError, UnreadableSheet
from bot.sheets.limits import MAX_COLUMNS, MAX_PACKING, MAX_SHEETS, MAX_UNPACKED_BYTES
from bot.sheets.names import shown
from bot.sheets.reading.tables import HOW_TO_SAVE, Line, Table
from engine.formats.limits import MEGABYTE
from engine.text import plural, say

_OTHER_KINDS = {
    "content.xml": say("That is an OpenDocument file, such as .ods."),
    "Index/Document.iwa": say("That is a Numbers or Pages file."),
    "xl/workbook.bin": say("That is an .xlsb workbook."),
    "word/document.xml": say("That is a Word document."),
}
_LAST_ROW = 1_048_576
_CELL_CHARACTERS = 300
"""More than any cell that is used may have."""
_PIECE_BYTES = MEGABYTE
_TAG_BYTES = 32
"""Kept from one piece for the next, since a piece may end inside a tag."""
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_VALUE_END = re.compile(rb"[^>]</(?:\w+:)?[vt]>")


def workbook_tables(data: bytes) -> list[Table]:
    with _as_damage(), ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
        _check(archive, len(data))
        # Unpacking every part in pieces also shows up one that is larger than it claims.
        filled_rows = {part.filename: _filled_rows(archive, part) for part in archive.infolist()}
        sheets: list[Any] = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets
        if len(sheets) > MAX_SHEETS:
            cause = plural(
                "That workbook has over {count} sheet.", "That workbook has over {count} sheets.", MAX_SHEETS
            )
            raise UnreadableSheet(cause, COPY_THE_RESULTS)
        return [
            Table.of(_lines(each), shown(each.title), each.sheet_state != "visible", filled_rows[each._worksheet_path])
            for each in sheets
        ]


def _check(archive: ZipFile, packed_bytes: int) -> None:
    names, parts = archive.namelist(), archive.infolist()
    if kind := next((sentence for name, sentence in _OTHER_KINDS.items() if name in names), None):
        raise UnreadableSheet(kind, HOW_TO_SAVE)
    most_bytes = min(MAX_UNPACKED_BYTES, max(MEGABYTE, MAX_PACKING * packed_bytes))
    if sum(each.file_size for each in parts) > most_bytes:
        raise UnreadableSheet(say("That file unpacks to far more than a table of results needs."), COPY_THE_RESULTS)
    # Other methods of packing cannot be unpacked a piece at a time, and no spreadsheet uses them.
    if "[Content_Types].xml" not in names or {each.compress_type for each in parts} - {ZIP_STORED, ZIP_DEFLATED}:
        raise UnreadableSheet(say("That is a compressed file, and not a workbook."), HOW_TO_SAVE)


def _filled_rows(archive: ZipFile, part: ZipInfo) -> int:
    """Never too many, and in a small part of the time that reading them takes."""
    count, is_filled, begun = 0, False, b""
    with archive.open(part) as file:
        while piece := file.read(_PIECE_BYTES):
            *rows, begun = _ROW_END.split(begun[-_TAG_BYTES:] + piece)
            for row in rows:
                count += is_filled or bool(_VALUE_END.search(row))
                is_filled = False
            is_filled = is_filled or bool(_VALUE_END.search(begun))
    return count


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # What a sheet says of its size is often wrong.
    with _as_damage():
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
            if values and "".join(cells := list(map(_text, values[:MAX_COLUMNS]))).strip():
                yield number, cells


def _text(value: object) -> str:
    """As it would be in a CSV file, so that both are read by the same rules."""
    match value:
        case None:
            return ""
        case str():
            return unescape(value[:_CELL_CHARACTERS])
        case datetime():
            return value.isoformat(" ", "seconds")
        case timedelta():  # Such as the score 25:3
            return "{}:{}".format(*divmod(value // timedelta(minutes=1), 60))
        case float() if value.is_integer():
            return f"{value:.15g}"
    return str(value)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a file that it cannot follow.
        raise UnreadableSheet(say("That workbook is damaged, cut short or too complex."), COPY_THE_RESULTS) from error
