import io
import os
from zipfile import ZipFile

import openpyxl
import pytest

from bot.club.servers import packing, records
from tests.support.club import private
from tests.support.event import Event
from tests.support.records import bring_in, exported, rows

AWKWARD = 'Zoë, "Z"; Jr'


async def each_of(items):
    for item in items:
        yield item


async def test_the_records_keep_names_as_text_and_leave_out_live_matches_and_the_forgotten(server):
    sly, zoe, leaver = (server.member(name, nick=nick) for name, nick in [("a", "=1+1"), ("b", AWKWARD), ("c", "Gone")])
    await server.quick_result(sly, zoe)
    await server.quick_result(zoe, leaver, rated=False)
    await server.click(leaver, "Forget me", (await server.slash(leaver, "forget-me")).response)
    await (event := Event(server)).open(3, format="round robin")
    await event.win(3, 2)

    files, closing = await exported(server)

    assert [(each["winner"], each["loser"], each["winner after"]) for each in rows(files["results.csv"])] == [
        ("'=1+1", AWKWARD, "1510"), (AWKWARD, "Former member", ""), ("Player 3", "Player 2", "1510")
    ]  # fmt: skip
    assert {each["player"]: each["rating"] for each in rows(files["ratings.csv"])}[AWKWARD] == "1490"
    assert rows(files["tournament-tables.csv"])[0]["player"] == "Player 3"
    assert [each["winner"] for each in rows(files["tournament-fixtures.csv"])] == ["Player 3", ""]
    archive = ZipFile(io.BytesIO(files["matches-1.zip"]))
    assert archive.namelist() == ["match-1.mat", "match-2.mat", "match-3.mat"]
    assert b"Gone" not in archive.read("match-2.mat")
    assert closing == "That is all."


@pytest.mark.both_databases
async def test_a_large_club_gets_its_matches_in_batches(server, monkeypatch):
    monkeypatch.setattr(records, "MATCHES_A_BATCH", 1)
    for _ in range(2):
        await server.quick_result(server.white, server.red)
    assert "batch:2" in (await exported(server))[1]
    assert list((await exported(server, batch=2))[0]) == ["matches-2.zip"]
    assert "no batch 3" in private(await server.slash(server.admin, "admin export", batch=3))


async def test_files_are_split_to_fit_and_lose_nothing():
    sheets = [each async for _, each in packing.sheets("a", ["n"], each_of([n] for n in range(500)), 300)]
    assert [int(row["n"]) for each in sheets for row in rows(each)] == list(range(500))
    files = [(f"{n}.mat", os.urandom(900)) for n in range(30)]
    zips = [each async for _, each in packing.zips("a", each_of(files), 5000)]
    assert [
        (name, each.read(name)) for each in map(ZipFile, map(io.BytesIO, zips)) for name in each.namelist()
    ] == files
    assert max(map(len, sheets)) <= 300
    assert max(map(len, zips)) <= 5000


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+1", "-x", "@SUM(A1)", " =A1", "007", "1/2", "1e5", "TRUE", "Jan 1", "1 May", "7pm", "#N/A", "#REF!"],
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert packing.as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Jan", "April", "Mark1", "Janet 99", "Sam", "#1 fan"])
def test_any_other_name_is_left_as_it_is(name):
    assert packing.as_text(name) == name


async def test_the_released_columns_come_first_and_the_workbook_has_the_same_tables_with_names_as_text(server):
    await bring_in(server, "2024-11-02,=1+1,007,7,7-3,=Open", headings="Date,Winner,Loser,Length,Score,Event")
    await (event := Event(server)).open(2, name="{}", length=3)
    await event.report(1, 2, loser_score=2)

    files, _ = await exported(server)

    first, second = rows(files["results.csv"])
    assert [*first][10:18] == ["tournament", "void", "reported", "score", "event", "played", "winner id", "loser id"]
    assert [[*each.values()][13:18] for each in (first, second)] == [
        ["'7-3", "'=Open", "2024-11-02", "1", "2"], ["'3-2", "Club knockout", "2027-01-15", "3", "4"]
    ]  # fmt: skip
    book = openpyxl.load_workbook(io.BytesIO(files["records.xlsx"]))
    assert [f"{each}.csv" for each in book.sheetnames] == [name for name in files if name.endswith(".csv")]
    for tab in book:
        written = rows(files[f"{tab.title}.csv"])
        assert ([each.value for each in tab[1]], tab.max_row) == ([*written[0]], len(written) + 1)
    cells = [book["results"][place] for place in ("E2", "F2", "N2", "O2")]
    assert [(each.value, each.data_type) for each in cells] == [(each, "s") for each in ("=1+1", "007", "7-3", "=Open")]
