"""Guests: their results, links and merges. The clock stands at Friday 15 January 2027, 08:00 UTC."""

import pytest

from tests.support.club import answer, labels, private, text
from tests.support.event import DAY, Event
from tests.support.records import bring_in, exported, rows, table

LINES = ("2024-11-02,Ann,Bo,5", "2024-11-03,Bo,Cy,3", "2024-11-04,Anna,Cy,7", "2024-11-09,Cy,Ann,7")


async def guest(server, name, confirm=None, **options):
    asked = await server.slash(server.admin, "guest", name=name, **options)
    return await server.choose(server.admin, confirm, asked) if confirm else asked


async def unlink(server, name):
    asked = await server.click(server.admin, "Undo the link…", answer(await guest(server, name)))
    return await server.choose(server.admin, "Undo the link", asked) if labels(answer(asked)) else asked


async def everything_stored(server):
    tables = await server.tables_holding_the_server()
    return str([await server.db.rows(f"SELECT * FROM {each}") for each in tables]).lower()


@pytest.mark.both_databases
async def test_only_an_organiser_adds_a_guest_and_is_first_offered_those_of_a_like_name(server):
    assert "no guest of that name" in private(await server.slash(server.white, "guest", name="Anna"))
    await guest(server, "Anna 100%", "Add the guest")
    asked = await guest(server, "anna")
    assert labels(answer(asked)) == ["Add the guest", "No, I mean Anna 100%", "Never mind"]
    await server.choose(server.admin, "Add the guest", asked)
    for typed, found in (("ANN", ["anna", "Anna 100%"]), ("%", ["Anna 100%"]), ("_", [])):
        offered = await server.white.autocomplete(server.channel, "stats", "guest", typed)
        assert [each["name"] for each in offered] == found
    assert "needs a plain name" in private(await guest(server, server.red.mention))
    assert "Another guest has that name" in private(await guest(server, "anna", rename="ANNA 100%"))
    assert "**Anna** is a guest" in private(await guest(server, "anna", rename="Anna"))
    assert "for organisers" in private(await server.slash(server.white, "guest", name="Anna", member=server.white))


async def test_an_organiser_confirms_a_guests_result_and_needs_nobody_for_their_own(server):
    white, admin = server.white, server.admin
    await server.slash(admin, "admin results", rated=True)
    assert "Name both players" in private(await server.slash(white, "result", winner=white))
    assert "not both" in private(await server.slash(admin, "result", winner=white, winning_guest="A", loser=admin))
    await server.choose(admin, "Add the guest", await server.slash(admin, "result", winner=admin, losing_guest="Ann"))
    assert (await table(server))["Ann"][1:] == (0, 1)

    report = (await server.slash(white, "result", winner=white, losing_guest="ann")).response

    assert "Only an organiser can confirm" in text(report)
    assert "You reported this" in private(await server.click(white, "Confirm", report))
    await server.click(admin, "Confirm", report)
    assert (await table(server))["Ann"][1:] == (0, 2)
    versus = text(answer(await server.slash(white, "stats", versus_guest="Ann")))
    assert "**Head to head:** **Ann** 1–0" in versus


async def test_guests_count_as_different_opponents(server):
    await bring_in(server, *(f"2024-11-02,Ann,Rival {at % 3},1" for at in range(10)))
    assert "**Ann** · 1596 · 10 W 0 L · 👥3" in text(answer(await server.slash(server.white, "leaderboard")))


@pytest.mark.both_databases
async def test_a_claim_needs_an_organisers_approval_brings_the_history_and_can_be_undone(server):
    await bring_in(server, *LINES)
    await server.quick_result(server.white, server.red)
    before = await table(server)
    stats = answer(await server.slash(server.white, "stats", guest="Ann"))
    claim = (await server.click(server.white, "This is me", stats)).response
    assert "for organisers" in private(await server.click(server.white, "Approve", claim))
    assert "for organisers" in private(await server.click(server.red, "Reject", claim))
    assert await table(server) == before

    await server.click(server.admin, "Approve", claim)

    linked = await table(server)
    assert ("Ann" in linked, linked["White"][1:], labels(claim)) == (False, (2, 1), [])
    assert "**Cy** 0–1" in text(answer(await server.slash(server.white, "stats")))
    assert "linked to another player already" in private(await server.click(server.red, "This is me", stats))
    await unlink(server, "Ann")
    assert await table(server) == before


async def test_merged_guests_go_with_a_link_and_come_apart_in_the_reverse_order(server):
    await bring_in(server, *LINES)
    apart = await table(server)
    assert "played each other in match 1" in private(await guest(server, "Ann", same_as="Bo"))
    await guest(server, "Anna", "Merge", same_as="Ann")
    merged = await table(server)
    assert "same guest twice" in private(await guest(server, "Ann", same_as="Anna"))
    await guest(server, "Ann", "Link", member=server.white)
    assert (await table(server))["White"] == merged["Ann"] != apart["Ann"]
    assert "Undo that link first" in private(await unlink(server, "Anna"))
    await unlink(server, "Ann")
    assert await table(server) == merged
    await unlink(server, "Anna")
    assert await table(server) == apart


@pytest.mark.both_databases
async def test_a_title_and_an_entry_follow_a_link_and_go_back_with_it(server):
    event, admin = Event(server), server.admin
    await event.open(1, start=False, clock="over the board")
    await server.choose(admin, "Add", await server.slash(admin, "tournament rule", guest="Ann", ruling="is entered"))
    assert "Both are entered" in private(await guest(server, "Ann", member=event.members[0]))
    await server.click(admin, "Start", event.message)
    await guest(server, "Ann", "Link", member=server.white)
    await server.slash(admin, "result", winning_guest="Ann", loser=event.members[0])
    assert await event.champion() == "White"
    await unlink(server, "Ann")
    assert await event.champion() == "Ann"
    assert "not finished a match" in private(await server.slash(server.white, "stats"))


async def test_forget_me_covers_a_linked_history_and_an_organiser_can_forget_a_guest(server):
    await bring_in(server, *LINES)
    await guest(server, "Anna", "Merge", same_as="Ann")
    await guest(server, "Ann", "Link", member=server.white)
    rating = (await table(server))["Cy"]
    assert "'anna'" in await everything_stored(server)

    await server.click(server.white, "Forget me", (await server.slash(server.white, "forget-me")).response)
    asked = await server.click(server.admin, "Forget…", answer(await guest(server, "Bo")))
    await server.choose(server.admin, "Forget the guest", asked)

    stored = await everything_stored(server)
    assert [name for name in ("'ann'", "'anna'", "'bo'", "'white'") if name in stored] == []
    assert await table(server) == {"Cy": rating}
    await server.slash(server.red, "leaderboard")
    assert "for organisers" in private(await server.forge_click(server.red, "forget-guest:3"))


async def test_no_button_reaches_another_servers_guest(server):
    await bring_in(server, *LINES)
    async with server.db.transaction() as tx:
        await tx.execute("UPDATE players SET home_id = 1 WHERE id = 1")
    await server.slash(server.white, "leaderboard")
    for button in ("claim-guest:1", "forget-guest:1", "unlink-guest:1"):
        assert "linked or forgotten" in private(await server.forge_click(server.admin, button))


@pytest.mark.both_databases
async def test_a_dated_result_is_rated_in_its_place_and_only_an_organiser_changes_an_ended_season(server):
    white, red, admin = server.white, server.red, server.admin
    await server.slash(admin, "admin results", rated=True)
    await server.click(admin, "Start season 2", (await server.slash(admin, "admin season")).response)
    server.clock += 3 * DAY
    await server.slash(admin, "result", winner=white, loser=red, length=9)
    report = (await server.slash(white, "result", winner=red, loser=white, loser_score=0, date="Saturday")).response
    assert "played on 16 Jan 2027" in text(report)
    await server.click(red, "Confirm", report)
    asked = await server.slash(white, "result", winner=red, loser=white, date="3/4/2026")
    assert labels(answer(asked)) == ["3 Apr 2026", "4 Mar 2026", "Never mind"]
    old = answer(await server.choose(white, "4 Mar", asked))
    assert "Only an organiser" in private(await server.click(red, "Confirm", old))
    await server.click(admin, "Confirm", old)

    lines = rows((await exported(server))[0]["results.csv"])
    assert [(each["played"], each["season"], each["winner before"], each["score"]) for each in lines] == [
        ("2026-03-04", "1", "1500", ""), ("2027-01-16", "2", "1500", "'1-0"), ("2027-01-18", "2", "1490", "")
    ]  # fmt: skip
    assert "in the future" in private(await server.slash(admin, "result", winner=red, loser=white, date="2027-02-01"))
    again = await server.slash(admin, "result", winner=red, loser=white, date="4 March 2026")
    assert "Is this another?" in private(again)


async def test_a_date_tells_two_matches_apart_but_not_two_reports_of_one(server):
    white, red, admin = server.white, server.red, server.admin
    await server.slash(white, "result", winner=white, loser=red)
    server.clock += DAY
    assert "is this right" in text((await server.slash(red, "result", winner=white, loser=red, date="3 Jan")).response)
    assert "confirmed by" in text(
        (await server.slash(red, "result", winner=white, loser=red, date="last night")).response
    )
    await server.slash(admin, "result", winner=white, loser=red, date="5 Jan")
    server.clock += 2 * DAY
    assert "as match 1." in private(await server.slash(admin, "result", winner=white, loser=red, date="15 Jan"))


@pytest.mark.both_databases
async def test_a_link_keeps_a_waiting_report_and_lets_nobody_beat_themselves(server):
    await bring_in(server, *LINES)
    report = (await server.slash(server.red, "result", winner=server.red, losing_guest="Ann")).response
    await server.slash(server.admin, "admin void", match=1)
    await guest(server, "Bo", "Merge", same_as="Ann")
    await guest(server, "Ann", "Link", member=server.white)
    await server.click(server.white, "Confirm", report)
    assert "**Red** beat **White**" in text(report)
    assert "linked as one person" in private(await server.slash(server.admin, "admin void", match=1))


async def test_a_name_that_no_file_has_used_is_free_again_after_a_rename(server):
    await bring_in(server, *LINES)
    await guest(server, "Bo", rename="Dee")
    await guest(server, "Dee", rename="Bob")
    await bring_in(server, "2024-12-01,Dee,Bo,1")
    assert [(await table(server))[each][1:] for each in ("Dee", "Bob")] == [(1, 0), (1, 2)]
