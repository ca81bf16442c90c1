from datetime import date, datetime, time

import pytest

from bot.sheets import results as reader
from bot.sheets.errors import UnreadableSheet
from bot.sheets.limits import MAX_BYTES
from bot.sheets.reading import xlsx
from engine.formats.limits import MEGABYTE
from tests.sheets.files import HEADINGS, altered, below_headings, results, sheet_of, workbook, zipped

ROW = [date(2024, 11, 2), "Ann", "Bob", 7, "7-3"]
LINE = "2024-11-02,Ann,Bob,7,7-3"
ANN_WON = ("Ann", "Bob", 7, 3)
BOOK = workbook(Results=[HEADINGS, ROW, ROW])


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_keeps_its_line_numbers(delimiter, end):
    lines = ["Our club, est. 1990, all results", "", "Date¦Winner¦Loser¦Length¦Score¦Notes", "¦¦¦¦¦"]
    lines += ['2024-11-02¦ Ann ¦Bob¦7¦7-3¦"two', 'lines"', lines[2], "2024-11-02¦ann¦BOB¦7¦7-3¦"]
    sheet = sheet_of(end.join(lines).replace("¦", delimiter))
    assert (results(sheet), [row.line for row in sheet.rows], sheet.faults) == ([ANN_WON] * 2, [5, 8], ())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, ("Işık", "Νίκος")) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        *(("cp1252", each) for each in (("Jürgen", "Groß"), ("Hélène", "Søren"))),
        ("cp1251", ("Сергей", "Наталья")),
        ("cp1253", ("Γιώργος", "Ελένη")),
    ],
)
def test_names_survive_the_usual_encodings(encoding, names):
    sheet = sheet_of(below_headings(*[f"2024-11-02,{','.join(names)}"] * 5).encode(encoding))
    assert (results(sheet)[0][:2], bool(sheet.spellings)) == (names, encoding.startswith("cp"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (below_headings(), "No results"),
        ("Dear all,\nsee you on Tuesday.", "No results"),
        (below_headings(LINE, '2024-11-02,"Ann,Bob', LINE), "Line 3 has a quotation mark"),
        (b"%PDF-1.7", "PDF.*CSV or .xlsx"),
        (b"\x89PNG\r\n", "picture.*CSV or .xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls .*CSV or .xlsx"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zipped({"content.xml": ""}), r"\.ods.*CSV or .xlsx"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
        (zipped({"results.csv": LINE}), "not a workbook"),
        (BOOK[:-100], "damaged"),
        (altered(BOOK, b"</sheetData>", b""), "damaged"),
        (altered(BOOK, b"<worksheet", b'<!DOCTYPE worksheet [<!ENTITY a "b">]><worksheet'), "damaged"),
        (altered(BOOK, b"<sheetData>", b"<sheetData>" + b" " * 5 * MEGABYTE), "unpacks"),
        (b"x" * (MAX_BYTES + 1), "over 10 MB"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(UnreadableSheet, match=words):
        sheet_of(content)


@pytest.mark.parametrize(
    "file_of",
    [lambda count: below_headings(*[LINE, ""] * count), lambda count: workbook(A=[["Club"], HEADINGS, *[ROW] * count])],
)
def test_the_limit_on_rows_is_exact(monkeypatch, file_of):
    monkeypatch.setattr(reader, "MAX_ROWS", 3)
    assert len(sheet_of(file_of(3)).rows) == 3
    with pytest.raises(UnreadableSheet, match="Split it"):
        sheet_of(file_of(4))


def test_a_workbook_with_too_many_rows_is_refused_without_reading_them(monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROWS", 299)
    monkeypatch.setattr(xlsx, "_PIECE_BYTES", 50)
    with pytest.raises(UnreadableSheet, match="Split it"):
        sheet_of(altered(workbook(A=[HEADINGS, *[ROW] * 300]), b'<row r="240"', b'<row r="damaged"'))


@pytest.mark.parametrize(("limit", "words"), [("MAX_UNPACKED_BYTES", "unpacks"), ("MAX_SHEETS", "sheets")])
def test_a_workbook_past_a_limit_is_refused(monkeypatch, limit, words):
    monkeypatch.setattr(xlsx, limit, 0)
    with pytest.raises(UnreadableSheet, match=words):
        sheet_of(BOOK)


def test_a_workbooks_own_dates_and_numbers_are_read():
    evening = datetime.combine(date(2024, 11, 2), time(19, 30))
    rows = [[evening, "Ann", "Bob", 7.0, date(2024, 3, 7)], [45598, "Ann", "Bob", "7", time(7, 3)]]
    sheet = sheet_of(workbook(A=[["Club"], [], HEADINGS, *rows]))
    assert results(sheet) == [ANN_WON] * 2
    assert [(row.line, row.day, row.time) for row in sheet.rows] == [(4, ROW[0], time(19, 30)), (5, ROW[0], None)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'ref="A1:E3"', b'ref="A1:A1"'),
        (b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'),
        (b"</sheetData>", b'<row r="99999999999"/></sheetData>'),
    ],
)
def test_a_sheets_odd_shape_makes_no_difference(old, new):
    assert results(sheet_of(altered(BOOK, old, new))) == [ANN_WON] * 2


def test_every_sheet_of_results_is_read_and_the_others_are_named():
    members = [["Name", "Town", "Joined"], ["Ann", "Ayr", ROW[0]]]
    later = [HEADINGS[::-1], ROW[::-1], ["", 7, "Bob", "Bob", ROW[0]]]
    sheet = sheet_of(workbook(Members=members, Y1=[HEADINGS, ROW], Y2=later, Old=[HEADINGS, ROW], hidden=["Old"]))
    assert (sheet.tabs, sheet.unused_tabs) == (("Y1", "Y2"), ("Members", "Old"))
    assert [(each.tab, each.line) for each in (*sheet.rows, *sheet.faults)] == [("Y1", 2), ("Y2", 2), ("Y2", 3)]


def test_an_answer_holds_for_the_sheets_that_are_headed_alike():
    unclear = [["Date", "Winner", "Loser", "Pts to"], [*ROW[:3], 5]]
    sheet = sheet_of(workbook(A=[HEADINGS[::-1], ROW[::-1]], B=unclear, C=unclear), length=3)
    assert [row.length for row in sheet.rows] == [7, 5, 5]
    with pytest.raises(UnreadableSheet, match="“B” and “C” have different headings"):
        sheet_of(workbook(B=unclear, C=[row[::-1] for row in unclear]), length=3)
