"""Writing an .xlsx workbook. Rows are only packed away as they come, and another process makes the file of them."""

import io
import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from itertools import chain
from typing import Any

from bot.sheets.process import run_apart

Cell = str | int | float | date | datetime | None

_ROWS_A_PIECE = 200
_MOST_ROWS = 1_048_575
"""Below a sheet's headings."""
_LONGEST_NUMBER = 10**15
"""A spreadsheet rounds from here on, so a longer id is written as text."""
_NARROWEST, _WIDEST, _MARGIN = 6, 40, 2
_DAY, _MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm"


@dataclass(slots=True)
class Tab:
    """One sheet of a workbook."""

    name: str
    headings: tuple[str, ...]
    _pieces: list[bytes] = field(default_factory=list)
    _loose: list[tuple[Cell, ...]] = field(default_factory=list)

    def add_rows(self, rows: Iterable[Sequence[Cell]]) -> None:
        """Text stays text, whatever it looks like. A moment is written as its clock shows it, with no zone."""
        for row in rows:
            if len(self._pieces) * _ROWS_A_PIECE + len(self._loose) == _MOST_ROWS:
                raise ValueError(f"a sheet holds at most {_MOST_ROWS:,} rows")
            self._loose.append(tuple(row))
            if len(self._loose) == _ROWS_A_PIECE:
                self._pieces.append(zlib.compress(pickle.dumps(self._loose), 1))
                self._loose.clear()

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        return chain(chain.from_iterable(pickle.loads(zlib.decompress(each)) for each in self._pieces), self._loose)


class Workbook:
    """It holds nothing that must be closed."""

    def __init__(self) -> None:
        self._tabs: list[Tab] = []

    def add_sheet(self, name: str, headings: Iterable[str]) -> Tab:
        """The name is one that Excel allows: up to 31 characters, and none of []:*?/ or a backslash."""
        self._tabs.append(tab := Tab(name, tuple(headings)))
        return tab

    async def finish(self) -> bytes:
        """Raises `JobFailed` if the other process does."""
        return await run_apart(partial(_write, self._tabs))


def _write(tabs: list[Tab]) -> bytes:
    import xlsxwriter  # Here, so that only the other process loads it.

    with xlsxwriter.Workbook(file := io.BytesIO(), {"constant_memory": True, "remove_timezone": True}) as book:
        bold = book.add_format({"bold": True})
        formats = {each: book.add_format({"num_format": each}) for each in ("@", _DAY, _MOMENT)}
        for tab in tabs:
            sheet = book.add_worksheet(tab.name)
            sheet.freeze_panes(1, 0)
            widths = {column: _write_text(sheet, 0, column, each, bold) for column, each in enumerate(tab.headings)}
            for row, cells in enumerate(tab.rows(), 1):
                for column, cell in enumerate(cells):
                    if cell is not None and cell != "":
                        widths[column] = max(widths.get(column, 0), _write_cell(sheet, row, column, cell, formats))
            for column, width in widths.items():
                sheet.set_column(column, column, min(max(width, _NARROWEST), _WIDEST) + _MARGIN)
    return file.getvalue()


def _write_cell(sheet: Any, row: int, column: int, cell: str | float | date, formats: dict[str, Any]) -> int:
    """Gives its width in characters."""
    if isinstance(cell, date):
        pattern = _MOMENT if isinstance(cell, datetime) else _DAY
        sheet.write_datetime(row, column, cell, formats[pattern])
        return len(pattern)
    if not isinstance(cell, str) and abs(cell) < _LONGEST_NUMBER:
        sheet.write_number(row, column, cell)
        return len(str(cell))
    # Formatted as text, it stays text when someone edits it.
    return _write_text(sheet, row, column, str(cell), formats["@"])


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> int:
    text = text.encode(errors="replace").decode()  # Half a character cannot be stored.
    sheet.write_string(row, column, text, style)
    return len(text)
