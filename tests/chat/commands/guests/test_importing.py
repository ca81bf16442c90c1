"""`/admin import` and `/admin ratings`. The clock stands at 15 January 2027, 08:00 UTC."""

import asyncio
import math
import random
from collections import defaultdict
from datetime import date, timedelta

import pytest

from bot.club.importing import importer, planning
from bot.demo.stage import menus_of
from bot.model.errors import StoreError
from bot.model.homes import Server
from bot.model.players import Member
from bot.sheets.results import read
from bot.sheets.values import Choices
from bot.store.tables.guests import imports
from tests.sheets.files import workbook
from tests.support.club import answer, labels, private, text
from tests.support.event import DAY
from tests.support.records import bring_in, exported, pick, rows, send_file, sheet, table

LINES = ("2024-11-02,Ann,Bo,5", "2024-11-02,Ann,Bo,5", "2024-11-02,Bo,Ann B,3", "2024-11-09,Cy,Ann,7")


def ledger(size, players=8):
    """As a club keeps one: in order of date, with rows that repeat."""
    rng, first = random.Random(size), date(2023, 1, 1)
    return [(first + timedelta(at // 9), *rng.sample(range(players), 2), rng.choice((1, 5, 7))) for at in range(size)]


def lines_of(results):
    return [f"{day},P{winner},P{loser},{length}" for day, winner, loser, length in results]


def published(results):
    """The FIBS formula from 1800, with K always 1."""
    ratings = defaultdict(lambda: 1800.0)
    for _, winner, loser, length in results:
        stake = 4 * math.sqrt(length) / (10 ** ((ratings[winner] - ratings[loser]) * math.sqrt(length) / 2000) + 1)
        ratings[winner] += stake
        ratings[loser] -= stake
    return {f"P{key}": round(points, 6) for key, points in ratings.items()}


async def ratings(server):
    return {name: figures[0] for name, figures in (await table(server)).items()}


async def change_ratings(server, **options):
    return await server.choose(server.admin, "Change it", await server.slash(server.admin, "admin ratings", **options))


async def new_season(server):
    question = (await server.slash(server.admin, "admin season")).response
    await server.click(server.admin, labels(question)[0], question)


async def undo(server, number):
    asked = await server.choose(server.admin, f"import {number}", await server.slash(server.admin, "admin import"))
    return await server.choose(server.admin, "Undo the import", asked)


@pytest.mark.both_databases
async def test_nothing_changes_before_the_preview_and_then_the_usable_rows_are_taken(server):
    file = sheet(*LINES, "2024-11-09,Cy,Cy,7", "someday,Cy,Bo,7")
    preview = answer(await send_file(server, file))
    said = text(preview).replace("\\", "")
    for part in (
        "**New results: 4**, from 2 Nov 2024 to 9 Nov 2024",
        "**Players: 4**. New guests among them: 4",
        "`1` Cy · 1528? · 1 W 0 L",
        "No present rating will move",
        "Line 6 has “Cy” as both players",
        "Line 7 has “someday” for its date",
    ):
        assert part in said
    assert await server.tables_holding_the_server() == []

    await server.click(server.admin, "Import", preview)

    assert "Imported: 4 results" in text(preview)
    assert [(name, *each[1:]) for name, each in (await table(server)).items()] == [
        ("Cy", 1, 0), ("Ann", 2, 1), ("Ann B", 0, 1), ("Bo", 1, 2)
    ]  # fmt: skip
    assert round((await table(server))["Cy"][0]) == 1528
    assert "beat **Bo**" in text(answer(await server.slash(server.third, "stats", guest="ANN")))


@pytest.mark.parametrize("is_chosen_first", [True, False])
async def test_a_ladder_from_1800_with_no_ramp_is_the_one_that_its_club_publishes(server, is_chosen_first):
    results = ledger(250)
    if is_chosen_first:
        await change_ratings(server, start=1800, ramp=False)
    preview = await bring_in(server, *lines_of(results))
    if not is_chosen_first:
        asked = await server.slash(server.admin, "admin ratings", start=1800, ramp=False)
        assert max((await ratings(server)).values()) < 1790
        await server.choose(server.admin, "Change it", asked)
    assert await ratings(server) == published(results)
    leader, points = next(iter((await ratings(server)).items()))
    assert (f"`1` {leader} · {points:.0f} ·" in preview) == is_chosen_first


@pytest.mark.both_databases
async def test_a_rating_rule_holds_from_its_season_on_and_leaves_earlier_ones(server):
    await server.quick_result(server.white, server.red)
    await new_season(server)
    await change_ratings(server, start=1800, ramp=False)
    await new_season(server)
    await server.quick_result(server.white, server.red)
    await server.slash(server.admin, "admin void", match=1)
    await server.choose(server.admin, "Restore", await server.slash(server.admin, "admin void", match=1))
    assert [(await table(server, each))["White"][0] for each in (1, 3)] == [1510, 1802]
    assert "start at 1800" in private(await server.slash(server.admin, "admin ratings"))


async def test_the_same_file_adds_nothing_and_a_longer_one_only_its_new_rows(server):
    results = ledger(60, players=3)
    results[31] = results[30]  # So the first new row repeats the last old one.
    await change_ratings(server, start=1800, ramp=False)
    await bring_in(server, *lines_of(results[:31]))
    again = answer(await send_file(server, sheet(*lines_of(results[:31]))))
    assert ("no new result" in text(again), labels(again)) == (True, [])
    preview = await bring_in(server, *lines_of(results))
    assert "New results: 29" in preview
    assert "here already: 31" in preview
    assert "Present ratings will move" in preview
    assert await ratings(server) == published(results)


@pytest.mark.both_databases
async def test_a_file_is_known_again_after_a_rename_a_link_a_void_and_a_forgetting(server):
    await bring_in(server, *LINES)
    admin = server.admin
    await server.slash(admin, "guest", name="Ann", rename="Ann Smith")
    await server.choose(admin, "Link", await server.slash(admin, "guest", name="Bo", member=server.red))
    await server.slash(admin, "admin void", match=1)
    asked = await server.click(admin, "Forget…", answer(await server.slash(admin, "guest", name="Cy")))
    await server.choose(admin, "Forget the", asked)
    assert "no new result" in private(await send_file(server, sheet(*LINES)))

    preview = await bring_in(server, *LINES, "2024-11-02,ann,BO,5")

    assert "Known from before: Ann → Ann Smith, Bo → Red" in preview
    assert {name: each[1:] for name, each in (await table(server)).items()} == {
        "Ann Smith": (2, 1), "Ann B": (0, 1), "Red": (1, 2)
    }  # fmt: skip


async def test_a_name_alone_links_nobody(server):
    await server.quick_result(server.white, server.red)
    preview = await bring_in(server, "2024-11-02,white,Bo,5")
    assert f"white → <@{server.white.id}>" in preview
    assert {name: each[1] for name, each in (await table(server)).items()} == {
        "white (#4)": 1, "White": 1, "Red": 0, "Bo": 0
    }  # fmt: skip
    await undo(server, 1)

    await bring_in(server, "2024-11-02,white,Admin,5", press="Import, and link 2 members")

    assert {name: each[1:] for name, each in (await table(server)).items()} == {
        "White": (2, 0), "Red": (0, 1), "Admin": (0, 1)
    }  # fmt: skip
    card = answer(await server.slash(server.admin, "guest", name="white"))
    await server.choose(server.admin, "Undo the link", await server.click(server.admin, "Undo the link…", card))
    assert (await table(server))["White"][1:] == (1, 0)


async def test_results_go_among_those_already_there_in_the_season_of_their_date(server):
    await bring_in(server, "2020-01-20,White,Red,1")
    for name, member in (("White", server.white), ("Red", server.red)):
        await server.choose(server.admin, "Link", await server.slash(server.admin, "guest", name=name, member=member))
    server.clock += 2 * DAY + 8 * 3600
    await new_season(server)
    server.clock += 2 * DAY
    await server.quick_result(server.white, server.red)

    preview = await bring_in(server, "2027-01-19,Cy,Bo,1", "2027-01-17,Red,White,9", "2027-01-16,Red,White,1")

    assert "Players affected: 2" in preview
    assert "A season that has ended gains results" in preview
    lines = rows((await exported(server))[0]["results.csv"])
    assert [(each["played"], each["season"], each["winner"], each["winner before"]) for each in lines] == [
        ("2020-01-20", "1", "White", "1500"),
        ("2027-01-16", "1", "Red", "1490"),
        ("2027-01-17", "2", "Red", "1500"),
        ("2027-01-19", "2", "Cy", "1500"),
        ("2027-01-19", "2", "White", "1470"),
    ]


async def test_an_unknown_heading_is_picked_from_a_menu_and_the_order_of_day_and_month_is_asked(server):
    server.brought.add("Chief Loser Ann Bo")
    asked = answer(await send_file(server, sheet("2.11.2024;Ann;Bo", "3.11.2024;Cy;Bo", headings="Date;Chief;Loser")))
    assert "has the **winner**" in text(asked)
    assert menus_of(asked.message)[0].options[0].label == "Chief · Ann"
    asked = await pick(server.admin, asked, "Chief")
    assert labels(answer(asked)) == ["2 Nov 2024", "11 Feb 2024", "Never mind"]
    preview = await server.choose(server.admin, "11 Feb", asked)
    assert "from 11 Feb 2024 to 11 Mar 2024" in private(preview)
    assert "count as 1-point matches: 2" in private(preview)
    await server.choose(server.admin, "Import", preview)
    assert (await table(server))["Bo"][1:] == (0, 2)


async def test_many_unusable_rows_come_as_a_file_and_no_name_can_format_or_overflow_the_preview(server):
    name = "@everyone " + "*" * 50
    bad = [f"2024-11-02,{name}{at},{name}{at},5" for at in range(40)]
    good = [f"2024-11-02,{name}{at},{name}{at + 1},5" for at in range(40)]
    *_, listed, preview = [(sent := await send_file(server, sheet(*bad, *good))).response, *sent.followups]
    assert len((await listed.attachments[0].read()).splitlines()) == 40
    assert "@everyone" not in text(preview)
    assert "***" not in text(preview)
    assert len((await server.click(server.admin, "Import", preview)).followups) == 0


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.4", "CSV"), (b"a" * (10 * 2**20 + 1), "over 10 MB")], ids=range(2)
)
async def test_a_file_that_cannot_be_read_is_refused_with_the_cause(server, content, cause):
    assert cause in private(await send_file(server, content))


@pytest.mark.both_databases
async def test_undoing_one_import_leaves_the_server_as_if_it_had_never_been_made(server):
    await server.quick_result(server.white, server.red)
    await bring_in(server, "2024-01-20,Cy,Di,3")
    before, tables = await table(server), await server.tables_holding_the_server()
    await bring_in(server, *LINES, "2024-11-09,White,Ann,7", press="Import, and link 1 member")
    assert await table(server) != before

    await undo(server, 2)

    assert (await table(server), await server.tables_holding_the_server()) == (before, tables)
    assert await server.db.value("SELECT count(*) FROM players") == 4
    assert "undone already" in private(await server.forge_click(server.admin, "undo-import:2"))
    assert "Manage Server" in private(await server.forge_click(server.white, "undo-import:1"))


@pytest.mark.parametrize("batches", [0, 2])
async def test_an_import_that_is_cut_short_leaves_nothing_after_a_restart(server, monkeypatch, batches):
    server.errors_expected, add_results, written = True, imports.add_results, []

    async def until_it_fails(*arguments):
        if len(written) == batches:
            raise StoreError("the disk is gone")
        written.append(await add_results(*arguments))

    with monkeypatch.context() as patch:
        patch.setattr(importer, "BATCH", 10)
        patch.setattr(imports, "add_results", until_it_fails)
        await bring_in(server, *lines_of(ledger(50)))
    assert await server.db.value("SELECT count(*) FROM matches") == 10 * batches
    assert "being written or undone" in private(await server.slash(server.admin, "admin export"))

    await server.restart()
    await server.wait(0)

    assert await server.tables_holding_the_server() == []


async def test_an_import_is_not_taken_back_while_it_is_being_written(server, monkeypatch):
    club, sender = server.bot.club, Member(Server(server.guild.id), server.admin.id, "Admin")
    found = read(sheet(*lines_of(ledger(100))), Choices(), date(2027, 1, 15))
    monkeypatch.setattr(importer, "BATCH", 5)
    writer, seen = importer.Importer(club), []
    writing = asyncio.create_task(writer.write(await planning.plan(club, sender, found), 1, links_members=False))
    while not writing.done():
        seen += [await writer.take_back(each) for each in await writer.in_part()]
    assert seen
    assert (await writing).size == await server.db.value("SELECT count(*) FROM matches") == 100


async def test_a_preview_that_is_no_longer_true_is_shown_afresh(server):
    first = answer(await send_file(server, sheet(*LINES)))
    await bring_in(server, *LINES[:3])
    assert "New results: 1" in private(await server.click(server.admin, "Import", first))
    assert await server.db.value("SELECT count(*) FROM matches") == 3


@pytest.mark.parametrize("file", ["results.csv", "records.xlsx"])
async def test_an_export_gives_an_empty_server_the_same_ratings_and_its_own_server_nothing(server, tmp_path, file):
    admin, twins = server.admin, [server.member(each, nick="=Twin") for each in "ab"]
    await server.slash(admin, "admin timezone", zone="Tokyo")
    await server.slash(admin, "admin results", rated=True)
    await bring_in(server, *lines_of(ledger(30)), "2024-01-01,Ann,Bo,5")
    await server.slash(admin, "result", winner=twins[0], loser=twins[1], length=7, loser_score=0)
    await server.slash(admin, "result", winner=twins[1], loser=server.third, length=3)
    await server.quick_result(server.white, server.red, rated=False)
    await server.slash(admin, "admin void", match=2)
    await server.click(server.third, "Forget me", (await server.slash(server.third, "forget-me")).response)
    await new_season(server)
    await change_ratings(server, start=1800, ramp=False)
    for winner, loser in (twins, twins[::-1], (server.white, twins[0])):
        await server.slash(admin, "result", winner=winner, loser=loser, length=5)
    content = (await exported(server))[0][file]
    assert "no new result" in private(await send_file(server, content, file))
    expected = [[*(await table(server, number)).values()] for number in (1, 2)]

    server.database = tmp_path / "empty.db"
    await server.restart()
    assert "goes on in season 2" in await bring_in(server, content=content)
    assert [[*(await table(server, number)).values()] for number in (1, 2)] == expected
    assert "no new result" in private(await send_file(server, content, file))
    await undo(server, 1)
    assert await server.tables_holding_the_server() == []


@pytest.mark.parametrize(
    ("page", "label", "names"), [("cp1254", "Turkish", "Gökhan,Işıl"), ("cp1250", "Central", "Łukasz,Jiří")]
)
async def test_a_code_page_that_may_be_guessed_wrongly_is_shown_and_can_be_chosen(server, page, label, names):
    server.brought.add(names)
    preview = await send_file(server, f"Date,Winner,Loser\n2024-11-02,{names}".encode(page))
    assert "I read: " in private(preview)
    menu = answer(await server.choose(server.admin, "letters are wrong", preview))
    preview = await pick(server.admin, menu, label)
    assert labels(answer(preview)) == ["Import", "Cancel"]
    await server.choose(server.admin, "Import", preview)
    assert ",".join(await table(server)) == names


async def forget(server, name):
    asked = await server.click(server.admin, "Forget…", answer(await server.slash(server.admin, "guest", name=name)))
    await server.choose(server.admin, "Forget the", asked)


async def test_a_forgotten_players_rows_are_known_whatever_their_name_leads_to_now_and_swallow_no_strangers(server):
    old = [
        "2024-11-02,Bo,Cy,3",
        "2024-11-02,Bo,Ann,3",
        "2024-11-03,Cy,Di,7",
        "2024-11-04,Cy,Ann,7",
        "2024-11-05,Di,Bo,1",
    ]
    await bring_in(server, *old)
    await forget(server, "Cy")
    await forget(server, "Di")
    assert "New results: 1" in private(await send_file(server, sheet("2024-11-02,Bo,Eve,3")))
    longer = ["2024-11-02,Bo,Eve,3", *old, "2024-12-01,Cy,Bo,1"]
    await bring_in(server, *longer)
    assert "no new result" in private(await send_file(server, sheet(*longer)))
    assert {name: each[1:] for name, each in (await table(server)).items()} == {
        "Bo": (3, 2), "Ann": (0, 2), "Eve": (0, 1), "Cy": (1, 0)
    }  # fmt: skip


async def test_a_second_file_of_one_day_comes_after_the_first_and_a_changed_length_is_warned_of(server):
    await bring_in(server, "2024-11-02,A,B,1", "2024-11-02,C,D,1")
    assert "except for its length" not in await bring_in(server, "2024-11-02,E,F,1", "2024-11-02,G,H,1")
    assert [each["winner"] for each in rows((await exported(server))[0]["results.csv"])] == [*"ACEG"]
    assert "except for its length or event: 1" in private(await send_file(server, sheet("2024-11-02,A,B,5")))


async def test_an_export_is_known_again_after_its_players_were_linked_or_forgotten(server):
    admin = server.admin
    await server.choose(admin, "Add", await server.slash(admin, "result", winning_guest="Ann", loser=server.red))
    content = (await exported(server))[0]["results.csv"]
    await server.choose(admin, "Link", await server.slash(admin, "guest", name="Ann", member=server.white))
    for member in (server.white, server.red):
        assert "no new result" in private(await send_file(server, content))
        await server.click(member, "Forget me", (await server.slash(member, "forget-me")).response)
    assert "no new result" in private(await send_file(server, content))


async def test_two_bots_exports_share_ids_but_no_players_and_each_namesake_can_be_picked(server, tmp_path):
    files = []
    for names in (("Alex", "Alex"), ("Xi", "Yu")):
        winner, loser = (server.member(f"{name}{at}", nick=name) for at, name in enumerate(names))
        await server.quick_result(winner, loser)
        files.append((await exported(server))[0]["results.csv"])
        server.clock += 3600
        server.database = tmp_path / f"after-{names[0]}.db"
        await server.restart()
    for content in files:
        await bring_in(server, content=content)
    assert [*await table(server)] == ["Alex (#1)", "Xi", "Alex (#2)", "Yu"]
    asked = await server.slash(server.admin, "guest", name="Alex (#1)", member=server.white)
    await server.choose(server.admin, "Link", asked)
    offered = await server.red.autocomplete(server.channel, "guest", "name", "alex")
    assert "This is me" in labels(answer(await server.slash(server.red, "guest", name=offered[0]["value"])))


async def test_a_preview_with_every_list_full_of_awkward_text_fits_and_names_everyone_who_would_be_linked(server):
    names = [f"{'*' * 28}{at}" for at in range(36)]
    for name in names[6:]:
        await server.slash(server.member(name), "preferences", pings=True)
    await bring_in(server, *(f"2024-11-02,{name},Bo,1" for name in names[:6]))
    for name in names[:6]:
        await server.slash(server.admin, "guest", name=name, rename=f"_{name}")
    await new_season(server)
    headings = ",".join(["Date,Winner,Loser,Length", *(f"{'_' * 30}{at}" for at in range(12))])
    good = (f"{day},{name},Bo,{length}" for name in names for day, length in (("2024-11-02", 3), ("2027-01-15", "")))
    lines = [f"{each}{',ü' * 12}" for each in (*good, *[f"{'*' * 60},A,B,1"] * 9)]
    sent = await send_file(server, "\n".join([headings, *lines]).encode("cp1252"))
    *lists, preview = sent.response, *sent.followups
    assert "Import, and link 30 members" in labels(preview)
    assert sum(text(each).count("→ <@") for each in lists) == 30


@pytest.mark.both_databases
async def test_an_undone_export_takes_its_seasons_back_unless_an_admin_has_changed_them(server):
    await server.quick_result(server.white, server.red)
    await new_season(server)
    await server.quick_result(server.white, server.red)
    content = (await exported(server))[0]["results.csv"]
    server.furnish(server.env)
    await bring_in(server, content=content)
    assert "no new result" in private(await send_file(server, content))
    await change_ratings(server, start=1800)
    await undo(server, 1)
    assert "start at 1800" in private(await server.slash(server.admin, "admin ratings"))


async def test_what_is_quoted_from_a_file_cannot_format_or_ping(server):
    headed, row = ["Date", "Winner", "Loser"], ["2024-11-02", "Ann", "Bo"]
    unclear = workbook(**{"@everyone": [[*headed, "A"], [*row, 7]], "__x__": [[*headed, "B"], [*row, 7]]})
    assert "“@\u200beveryone” and “\\_\\_x\\_\\_”" in text(answer(await send_file(server, unclear)))

    faulty = workbook(one=[headed, row], __x__=[headed, ["**soon**", "Ann", "Bo"]])
    assert "Sheet “\\_\\_x\\_\\_”: Line 2 has “\\*\\*soon\\*\\*”" in text(answer(await send_file(server, faulty)))
