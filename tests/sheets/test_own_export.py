from dataclasses import replace
from datetime import date, datetime, time

import pytest

from bot.club.servers.packing import as_text
from bot.sheets.faults import Cause
from bot.sheets.values import Row
from bot.sheets.workbook import Workbook
from tests.sheets.files import results, sheet_of

RELEASED = (
    "match,finished,season,length,winner,loser,winner before,winner after,loser before,loser after,"
    "tournament,void,reported"
)
PRESENT = f"{RELEASED},score,event,played,winner id,loser id"
LINE = "9,2024-11-23 19:30,2,7,Ann,'=Bob,1500,1504,1500,1496,3,,,'7-3,Cup,2024-11-23,11,12"
ROW = Row(2, date(2024, 11, 23), time(19, 30), "Ann", "=Bob", 7, 3, "Cup", "", 9, 2, True, "11", "12")


def test_the_present_form_is_read_also_after_excel_saved_it():
    saved = f"{PRESENT}\n{LINE}".replace(",", ";").replace("2024-11-23", "23.11.2024")
    assert sheet_of(f"{PRESENT}\n{LINE}").rows == sheet_of(saved).rows == (ROW,)


def test_the_released_form_leaves_out_void_results_and_the_computers():
    sheet = sheet_of(
        f"""{RELEASED}
        9,2024-11-23 00:00,2,7,Ann,'=Bob,,,,,3,,
        10,2024-11-23 19:31,2,7,Ann,Bob,,,,,,yes,
        11,2024-11-23 19:32,2,7,Ann,Computer (expert),,,,,,,"""
    )
    unrated = replace(ROW, time=time.min, loser_score=None, event="", is_rated=False, winner_id=None, loser_id=None)
    assert (sheet.rows, sheet.is_own_export, sheet.void_rows, sheet.computer_rows) == ((unrated,), True, 1, 1)


@pytest.mark.parametrize("name", ["=1+1", "007", "'quoted", "May 5", "true", "#N/A", "-", "@ann", "ANN", "Ann"])
def test_a_name_comes_back_as_it_was_even_if_another_player_shares_it(name):
    assert results(sheet_of(f"{PRESENT}\n{LINE}".replace("'=Bob", as_text(name)))) == [("Ann", name, 7, 3)]


def test_a_winner_may_have_been_behind():
    assert results(sheet_of(f"{PRESENT}\n{LINE}".replace("'7-3", "'2-4"))) == [("Ann", "=Bob", 7, 4)]


@pytest.mark.parametrize(("ids", "cause"), [("11,11", Cause.SAME_PLAYER), ("11,1.2E+17", Cause.BAD_ID)])
def test_ids_must_tell_two_players_apart(ids, cause):
    assert [each.cause for each in sheet_of(f"{PRESENT}\n{LINE}".replace("11,12", ids)).faults] == [cause]


async def test_our_workbook_gives_the_same_as_our_csv():
    book = Workbook()
    book.add_sheet("ratings", ["season", "player", "rating"]).add_rows([(2, "Ann", 1504)])
    cells = [9, datetime.combine(ROW.day, ROW.time), 2, 7, "Ann", "=Bob", 1500, 1504, 1500, 1496, 3, "", None]
    book.add_sheet("results", PRESENT.split(",")).add_rows([[*cells, "7-3", "Cup", ROW.day, 11, 12]])
    assert sheet_of(await book.finish()).rows == (ROW,)
