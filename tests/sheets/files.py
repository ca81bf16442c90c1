"""Results files, made for a test."""

import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from bot.sheets.results import read
from bot.sheets.values import Choices, Column

TODAY = date(2025, 6, 1)
HEADINGS = ["Date", "Winner", "Loser", "Length", "Score"]


def sheet_of(content, day_first=None, **columns):
    choices = Choices(tuple((Column[name.upper()], index) for name, index in columns.items()), day_first)
    return read(content.encode() if isinstance(content, str) else content, choices, TODAY)


def below_headings(*lines):
    return "\n".join([",".join(HEADINGS), *lines])


def results(sheet):
    return [(row.winner, row.loser, row.length, row.loser_score) for row in sheet.rows]


def workbook(hidden=(), **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def altered(book, old, new):
    """With a change to the XML of its first sheet."""
    with ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    return zipped(parts | {"xl/worksheets/sheet1.xml": parts["xl/worksheets/sheet1.xml"].replace(old, new)})
