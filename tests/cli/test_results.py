import json

import pytest

from bot.cli import main


@pytest.fixture
def run(capsys, tmp_path):
    def run(text, *flags):
        (file := tmp_path / "club.csv").write_text(text, "utf-8")
        return main(["results", str(file), *flags]), *capsys.readouterr()

    return run


def test_it_shows_what_would_be_read_with_no_terminal_escapes(run):
    text = "Date,Winner,Loser,N\x1bc\n2024-11-02,\x1b[31mAnn,Bob\x9b,x\n\x1b[2J\x07,Ann,Bob\n2024-11-09,Bob,ann"
    assert run(text) == (
        0,
        "Results: 2\nDates: 2024-11-02 to 2024-11-09\nPlayers (2): Ann, Bob\n"
        "Columns: date=Date, winner=Winner, loser=Loser\nColumns not used: Nc\nResults with no length: 2\n"
        "Rows that cannot be used: 1\n"
        "  Line 3 has “[2J” for its date, which is not a real date with a day, a month and a year.\n",
        "",
    )


def test_json_lists_results_and_unusable_rows(run):
    report = json.loads(run("Date,Winner,Loser,Score\n2024-11-02 19:30,Ann,Bob,7-3\n,Ann,Bob", "--json")[1])
    assert report["results"] == [
        {"line": 2, "sheet": None, "date": "2024-11-02", "time": "19:30:00", "winner": "Ann", "loser": "Bob"}
        | {"length": 7, "loser_score": 3, "event": "", "rated": True}
    ]
    assert report["players"][0] == {"name": "Ann", "id": None, "wins": 1, "losses": 0}
    assert [(each["line"], each["cause"]) for each in report["unusable"]] == [(3, "no-date")]


def test_each_question_names_the_flag_that_answers_it(run):
    text = "Date,Top,Bottom,Pts to\n2/11/2024,Ann,Bob,7"
    status, _, error = run(text)
    assert status == 1 and "--column winner=HEADING" in error and "“Top” (Ann)" in error
    flags = "--column", "winner=top", "--column", "loser=C", "--column", "length=none"
    assert "--day-first if it is 2 November 2024, or --month-first if it is 11 February 2024" in run(text, *flags)[2]
    assert "Dates: 2024-02-11 to" in run(text, *flags, "--month-first")[1]


@pytest.mark.parametrize(("flag", "words"), [("victor=B", "KIND is one of"), ("winner=Top", "no column “Top”")])
def test_a_wrong_column_is_refused(run, flag, words):
    status, _, error = run("Date,Winner,Loser\n2024-11-02,Ann,Bob", "--column", flag)
    assert status == 1 and words in error
