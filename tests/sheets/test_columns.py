import pytest

from bot.sheets.errors import ColumnUnknown, UnreadableSheet
from bot.sheets.faults import Cause
from bot.sheets.values import Column
from tests.sheets.files import results, sheet_of

ANN_WON = [("Ann", "Bob", 7, 3)]


def question(text, **answers):
    with pytest.raises(ColumnUnknown) as asked:
        sheet_of(text, **answers)
    return asked.value.column, asked.value.is_optional, asked.value.candidates[0]


@pytest.mark.parametrize(
    "text",
    [
        " LOSER: ,Final score,Match-length (points),Won by,date_played\nBob,7-3,7,Ann,2024-11-02",
        "Date,Player 1,Player 2,Score 1,Score 2\n2024-11-02,Bob,Ann,3,7",
        "Date,Player,Score,Player,Score\n2024-11-02,Bob,3,Ann,7",
        "Date,Player,Opponent,Result\n2024-11-02,Bob,Ann,3-7",
        "Date,Player A,Player B,Winner,Score\n2024-11-02,Bob,Ann,ann,07-Mar",
        "Date,Loser,Score,Winner,Score\n2024-11-02,Bob,3,Ann,7",
        "Date,Winner,Opponent,Length,Loser's score\n2024-11-02,Ann,Bob,7,3",
        "Day,Date,Winner,Loser,Score,Round,Notes\nSat,2024-11-02,Ann,Bob,7-3,1,close, but fair",
    ],
)
def test_columns_are_found_by_their_headings(text):
    assert results(sheet_of(text)) == ANN_WON


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("Score 1,Score 2", "5,5", Cause.DRAWN_SCORE),
        ("Score 1,Score 2", ",", Cause.NO_SCORE),
        ("Score 1,Score 2", "5,", Cause.BAD_SCORE),
        ("Score", "07-Mar", Cause.SCORE_IS_DATE),
        ("Winner", "Cy", Cause.WINNER_DID_NOT_PLAY),
        ("Winner,Score", "Bob,7-3", Cause.SCORE_AGAINST_WINNER),
    ],
)
def test_two_players_need_one_clear_winner(headings, cells, cause):
    sheet = sheet_of(f"Date,Player 1,Player 2,{headings}\n2024-11-02,Ann,Bob,{cells}")
    assert [each.cause for each in sheet.faults] == [cause]


def test_unknown_headings_are_asked_about_with_the_likeliest_column_first():
    text = "Liga 2024\nNr;Wann;Oben;Unten;Ende\n1;2024-11-02;Ann;Bob;7:3"
    assert question(text) == (Column.DATE, False, (1, "Wann", "2024-11-02"))
    assert question(text, date=1) == (Column.WINNER, True, (2, "Oben", "Ann"))
    assert question(text, date=1, winner=2) == (Column.LOSER, False, (3, "Unten", "Bob"))
    assert question(text, date=1, winner=2, loser=3) == (Column.SCORE, True, (4, "Ende", "7:3"))
    assert results(sheet_of(text, date=1, winner=2, loser=3, score=4)) == ANN_WON


def test_a_file_without_headings_loses_no_row():
    text = "2024-11-02,White,Black\n2024-11-03,Ann,Bob"
    assert question(text) == (Column.DATE, False, (0, "A", "2024-11-02"))
    assert [row.winner for row in sheet_of(text, date=0, winner=1, loser=2).rows] == ["White", "Ann"]


def test_having_no_winner_leads_to_two_players():
    text = "Date,Us,Them,Ours,Theirs\n2024-11-02,Bob,Ann,3,7"
    assert question(text, winner=None)[0] is Column.FIRST
    assert question(text, winner=None, first=1, second=2) == (Column.FIRST_SCORE, False, (3, "Ours", "3"))
    assert results(sheet_of(text, winner=None, first=1, second=2, first_score=3, second_score=4)) == ANN_WON


def test_small_numbers_under_an_unknown_heading_may_be_the_length():
    text = "Date,Winner,Loser,Weather,Pts to\n2024-11-02,Ann,Bob,wet,7"
    assert question(text) == (Column.LENGTH, True, (4, "Pts to", "7"))
    assert sheet_of(text, length=4).rows[0].length == 7
    without = sheet_of(text, length=None)
    assert (without.rows[0].length, without.unused_headings) == (None, ("Weather", "Pts to"))


def test_two_headings_that_fit_equally_are_asked_about():
    text = "Date,Winner,Loser,Date\n2024-11-02,Ann,Bob,2024-11-03"
    assert question(text)[0] is Column.DATE
    assert sheet_of(text, date=3).rows[0].day.day == 3


def test_the_candidates_fit_a_menu():
    with pytest.raises(ColumnUnknown) as asked:
        sheet_of(f"{'x,' * 40}Wann\n{'y,' * 40}2024-11-02")
    assert (len(asked.value.candidates), asked.value.candidates[0].heading) == (24, "Wann")


@pytest.mark.parametrize("answers", [{"winner": 9}, {"winner": 1, "loser": 1}])
def test_impossible_choices_are_refused(answers):
    with pytest.raises(UnreadableSheet, match="Choose the columns again"):
        sheet_of("Date,Winner,Loser\n2024-11-02,Ann,Bob", **answers)
