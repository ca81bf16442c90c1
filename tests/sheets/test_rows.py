from datetime import date, time
from pathlib import Path

import pytest

from bot.sheets.errors import DayOrMonth, UnreadableSheet
from bot.sheets.faults import Cause, Fault, describe
from bot.sheets.names import name_key
from bot.sheets.values import Row
from tests.sheets.files import below_headings, results, sheet_of

SAMPLE = Path(__file__).parents[2] / "docs/sample-results.csv"


def dated(*cells):
    return below_headings(*(f'"{cell}",Ann,Bob' for cell in cells))


def test_the_sample_is_read_whole_with_its_repeated_row():
    sheet = sheet_of(SAMPLE.read_bytes())
    assert (len(sheet.rows), sheet.faults) == (15, ())
    assert sheet.rows[0] == Row(2, date(2024, 9, 3), None, "Alpha", "Bravo", 5, 3, "Club night")
    assert results(sheet)[3:6] == [("Bravo", "Charlie", 3, 1), ("Bravo", "Charlie", 3, 1), ("Alpha", "Echo", 5, 2)]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-11-23", "2024/11/23", "20241123", "23.11.2024", "23. 11. 24", "11/23/24", "45619", "23-Nov-24"),
        *("Saturday, November 23rd, 2024", "23. November 2024", "23 ноября 2024 г.", "2024-11-23 00:00:00"),
    ],
)
def test_a_date_is_read_however_it_is_written(cell):
    assert [(row.day, row.time) for row in sheet_of(dated(cell)).rows] == [(date(2024, 11, 23), None)]


@pytest.mark.parametrize("cell", ["2024-11-23 19:30", "2024-11-23T19:30:00+01:00", "11/23/24 7:30 PM", "45619.8125"])
def test_a_time_is_kept(cell):
    assert [(row.day, row.time) for row in sheet_of(dated(cell)).rows] == [(date(2024, 11, 23), time(19, 30))]


@pytest.mark.parametrize(("later", "first"), [("13/11/2024", date(2024, 11, 2)), ("11/13/2024", date(2024, 2, 11))])
def test_one_row_settles_day_and_month_for_all(later, first):
    assert sheet_of(dated("2/11/2024", later)).rows[0].day == first


@pytest.mark.parametrize("others", [(), ("2024-11-23",), ("13/1/2024", "1/13/2024")])
def test_day_and_month_are_asked_about_if_the_rows_do_not_settle_them(others):
    text = dated("3.3.2024", "2.11.2024", *others)
    with pytest.raises(DayOrMonth) as asked:
        sheet_of(text)
    assert asked.value.args == ("2.11.2024", 3, date(2024, 11, 2), date(2024, 2, 11), "")
    assert sheet_of(text, day_first=True).rows[1].day == date(2024, 11, 2)
    assert sheet_of(text, day_first=False).rows[1].day == date(2024, 2, 11)


def test_a_date_against_the_order_of_the_rest_is_not_used():
    sheet = sheet_of(dated("11/13/2024", "13/11/2024", "14/11/2024"))
    assert sheet.faults == (Fault(2, Cause.OTHER_DATE_ORDER, "11/13/2024"),)


def test_dates_that_a_spreadsheet_half_swapped_are_refused():
    mixed = [*(f"2024-0{day}-11" for day in range(1, 7)), *(f"{day}/11/2024" for day in range(13, 19))]
    with pytest.raises(UnreadableSheet, match="swapped day and month"):
        sheet_of(dated(*mixed))
    assert len(sheet_of(dated(*mixed, "2024-11-20")).rows) == 13


@pytest.mark.parametrize(
    ("line", "cause", "cell"),
    [
        (",Ann,Bob", Cause.NO_DATE, ""),
        ("2024-02-30,Ann,Bob", Cause.NOT_A_DATE, "2024-02-30"),
        ("Nov 2024,Ann,Bob", Cause.NOT_A_DATE, "Nov 2024"),
        ("2025-06-03,Ann,Bob", Cause.FUTURE_DATE, "2025-06-03"),
        ("1970-01-01,Ann,Bob", Cause.EARLY_DATE, "1970-01-01"),
        ("2024-11-02,Ann,", Cause.NO_NAME, ""),
        ("2024-11-02,#REF!,Bob", Cause.NO_NAME, ""),
        (f"2024-11-02,Ann,{'b' * 65}", Cause.LONG_NAME, f"{'b' * 39}…"),
        ("2024-11-02,Ann, ANN", Cause.SAME_PLAYER, "Ann"),
        ("2024-11-02,Ann,Bob,26", Cause.BAD_LENGTH, "26"),
        ("2024-11-02,Ann,Bob,0", Cause.BAD_LENGTH, "0"),
        ("2024-11-02,Ann,Bob,,64-0", Cause.BAD_LENGTH, "64"),
        ("2024-11-02,Ann,Bob,7,w/o", Cause.BAD_SCORE, "w/o"),
        ("2024-11-02,Ann,Bob,7,3-3", Cause.DRAWN_SCORE, "3-3"),
        ("2024-11-02,Ann,Bob,7,3-7", Cause.SCORE_AGAINST_WINNER, "3-7"),
        ("2024-11-02,Ann,Bob,5,7-5", Cause.SCORE_AGAINST_LENGTH, "7-5"),
        ("2024-11-02,Smith, Ann,Bob,7,7-3", Cause.EXTRA_CELLS, "7-3"),
    ],
)
def test_a_row_that_cannot_be_used_is_named_and_the_rest_are_read(line, cause, cell):
    sheet = sheet_of(below_headings("1970-01-02,Ann,Bob", "", line, f"2025-06-02,Ann,{'b' * 64},25"))
    assert sheet.faults == (Fault(4, cause, cell),)
    assert [row.line for row in sheet.rows] == [2, 5]


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_is_a_sentence_that_names_its_place(cause):
    sentence = str(describe(Fault(4, cause, "{x}", "2024")))
    assert sentence.startswith("Sheet “2024”: Line 4 ") and sentence.endswith(".")


@pytest.mark.parametrize(
    ("cells", "length", "lost"),
    [
        ("7,10-3", 7, 3),
        ("7 pts,7 – 3", 7, 3),
        (",7:3", 7, 3),
        ("7.0,-", 7, None),
        (",", None, None),
        *((f"7,{cell}", 7, 3) for cell in ("07-Mar", "3-Jul", "07. Mrz", "2024-07-03", "7/3/2024", "07:03:00")),
        *((f"7,{cell}", 7, 0) for cell in ("Jul-00", "2000-07-01 00:00:00")),
    ],
)
def test_lengths_and_scores(cells, length, lost):
    assert results(sheet_of(below_headings(f"2024-11-02,Ann,Bob,{cells}"))) == [("Ann", "Bob", length, lost)]


def test_a_name_has_one_spelling_the_commonest_in_mixed_case():
    names = ["MCKAY", "MCKAY", "MCKAY", "Mckay", "McKay", " McKay\xa0"]
    sheet = sheet_of(below_headings(*(f"2024-11-02,{name},McKay B" for name in names)))
    assert set(results(sheet)) == {("McKay", "McKay B", None, None)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Groß", "GROSS"), ("Işık", "IŞIK"), ("İpek", "ipek"), ("Νίκος", "ΝΙΚΟΣ")),
        *(("Zoë", "Zoe\u0308"), ("Ann  B", "ann\u200b b"), ("O’Neil", "O'Neil")),
    ],
)
def test_spellings_of_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Dan A", "Dana"), ("Jörg", "Jorg"), ("Ann", "Ann B")])
def test_different_names(one, other):
    assert name_key(one) != name_key(other)
