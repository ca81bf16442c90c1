import io
from datetime import UTC, date, datetime

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from bot.sheets import workbook
from bot.sheets.workbook import Workbook


async def opened(book):
    return openpyxl.load_workbook(io.BytesIO(await book.finish()))


async def test_text_stays_text():
    texts = ["=1+1", "{=A1}", "007", "7-3", "#N/A", "https://example.org", " a\x07\x00b ", "<r>&</r>", "Νίκος 🎲"]
    book = Workbook()
    book.add_sheet("names", ["=name"]).add_rows([each] for each in [*texts, "\ud83c", 2**60])
    cells = (await opened(book))["names"]["A"]
    assert [unescape(each.value) for each in cells] == ["=name", *texts, "?", str(2**60)]
    assert {(each.data_type, each.hyperlink) for each in cells} == {("s", None)}


async def test_sheets_keep_their_rows_and_types_under_bold_frozen_headings():
    moment = datetime(2024, 11, 2, 19, 30, tzinfo=UTC)
    book = Workbook()
    first, second = book.add_sheet("first", "abcde"), book.add_sheet("second", ["n"])
    second.add_rows([number] for number in range(250))
    first.add_rows([(0, 1.5, None, date(2024, 11, 2), moment)])
    second.add_rows([number] for number in range(250, 450))
    first, second = (await opened(book)).worksheets
    plain = moment.replace(tzinfo=None)
    assert list(first.values)[1] == (0, 1.5, None, plain.replace(hour=0, minute=0), plain)
    assert [each.value for each in second["A"]] == ["n", *range(450)]
    assert (first["A1"].font.bold, first.freeze_panes, first["D2"].number_format) == (True, "A2", "yyyy-mm-dd")
    assert first.column_dimensions["E"].width > len("2024-11-02 19:30")


def test_rows_beyond_a_sheets_last_are_not_dropped_silently(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 2)
    with pytest.raises(ValueError, match="at most 2 rows"):
        Workbook().add_sheet("long", ["n"]).add_rows([[1]] * 3)
