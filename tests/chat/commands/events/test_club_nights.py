"""Tournaments over the board."""

import re

import pytest

from bot.demo.stage import menus_of
from bot.model.tournaments import Stage
from engine.events.catalogue import FORMATS
from tests.support.club import answer, button_id, labels, private, text
from tests.support.event import DAY
from tests.support.records import pick, table

IN_A_ROOM = {"clock": "over the board"}


async def enter_guest(server, name):
    asked = await server.slash(server.admin, "tournament rule", guest=name, ruling="is entered")
    return await server.choose(server.admin, "Add the guest", asked)


async def tables(server, member, event):
    return answer(await server.click(member, "Enter a result", event.message))


async def finish_round(server, event):
    """The first named wins at each table."""
    while (await event.stored()).open_tables:
        server.clock += 3
        panel = await tables(server, server.admin, event)
        await server.click(server.admin, labels(panel)[0], panel)


@pytest.mark.parametrize("kind", FORMATS)
async def test_any_format_runs_round_by_round_with_no_thread_and_no_time_out(server, event, kind):
    await event.open(4, start=False, format=kind, **IN_A_ROOM)
    await enter_guest(server, "Ann")
    await server.click(server.admin, "Start", event.message)
    await server.wait(7 * DAY)
    rounds = 0
    while (stored := await event.stored()).stage is Stage.RUNNING:
        [posted] = server.said(f"### Round {(rounds := rounds + 1)} ")
        assert re.findall(r"Table (\d)", posted) == [str(each + 1) for each in range(len(stored.open_tables))]
        assert ("sits this round out" in posted) == (kind in ("round robin", "league") and rounds < 5)
        await finish_round(server, event)
        if (await event.stored()).stage is Stage.RUNNING:
            assert f"Round {rounds} is complete" in text(server.latest())
            await server.click(server.admin, f"Call round {rounds + 1}")
    assert rounds == {"knockout": 3, "swiss": 3}.get(kind, 5)
    assert (await event.champion(), stored.withdrawn, server.channel.threads) == ("Player 1", set(), [])


@pytest.mark.both_databases
async def test_a_result_takes_two_taps_and_the_opponents_word_with_or_without_a_score(server, event):
    await server.slash(server.admin, "admin results", rated=True)
    await event.open(4, format="swiss", length=5, **IN_A_ROOM)
    first, second, third, fourth = event.members
    assert sorted(server.pinged()) == [each.id for each in event.members]
    assert "no match here" in private(await server.click(server.white, "Enter a result"))
    panel = await tables(server, third, event)
    assert labels(panel) == ["1 · Player 1", "1 · Player 3", "Never mind"]
    stale = button_id(panel, "1 · Player 1")
    assert "two players, or an organiser" in private(await server.forge_click(second, stale))

    await server.click(third, "1 · Player 3", panel)

    assert "**Player 3** beat **Player 1**." in text(server.latest())
    assert await table(server) == {}
    await server.click(first, "Confirm")
    assert "has its result already" in private(await server.forge_click(first, stale))
    for member in (second, fourth):
        panel = await tables(server, member, event)
        if member is second:
            await pick(member, panel, "The loser had 3")
        await server.click(member, "2 · Player 2", panel)
    assert len(server.said("**Player 2** beat **Player 4** 5–3.")) == 1
    assert [each.points for each in (await event.stored()).fixtures] == [(5, 0), (5, 3)]
    assert len(await table(server)) == 4


@pytest.mark.both_databases
async def test_between_rounds_an_organiser_adds_and_drops_players_and_only_then_calls_the_next(server, event):
    admin = server.admin
    await server.choose(admin, "Add the guest", await server.slash(admin, "guest", name="Ann"))
    await event.open(4, format="swiss", rounds=3, **IN_A_ROOM)
    assert "no result yet" in private(await server.forge_click(admin, "call-round:1:2"))
    await finish_round(server, event)
    await server.wait(3600)
    between = server.latest()
    assert "Page 1 of 2" in labels(answer(await server.click(admin, "Standings", between)))
    assert "for organisers" in private(await server.click(event.members[0], "Call round 2", between))
    panel = answer(await server.click(admin, "Players…", between))

    await pick(admin, panel, "Ann", "Add")
    await pick(admin, panel, "Player 4", "Drop")
    await server.click(admin, "Call round 2", between)

    stored = await event.stored()
    assert [each.fixture.sides for each in stored.tables.values()] == [(1, 2), (3, 5)]
    assert "**Table 2:**" in text(server.latest())
    assert "called already" in private(await server.click(admin, "Call round 2", between))
    await finish_round(server, event)
    await pick(admin, panel, "Player 4", "Add")
    await server.click(admin, "Call round 3", event.message)
    assert "has a bye" in text(server.latest())
    assert "no place for a latecomer" in private(await enter_guest(server, "Zed"))


async def test_a_correction_leaves_a_called_round_at_its_tables_unless_it_changes_who_went_through(server, event):
    for event.id, kind in enumerate(("swiss", "knockout"), 1):
        await event.open(4, format=kind, **IN_A_ROOM)
        await finish_round(server, event)
        await server.click(server.admin, "Call round 2")
        before = await event.stored()
        winner, loser = before.fixtures[0].sides
        await server.choose(server.admin, "Replace", await event.report(loser, winner, tournament=event.id))
        is_same = (await event.stored()).tables == before.tables
        assert (is_same, len(server.said(f"### Round 2 · **Club {kind}"))) == (
            (True, 1) if event.id == 1 else (False, 2)
        )


async def test_a_guest_plays_only_over_the_board(server, event):
    await event.open(2, start=False)
    assert "only over the board" in private(await enter_guest(server, "Ann"))
    settings = answer(await server.click(server.admin, "Settings", event.message))
    await pick(server.admin, settings, "Over the board")
    assert "/admin results rated:True" in text(event.message)
    await server.slash(server.admin, "tournament rule", guest="Ann", ruling="is entered")
    assert "Guests are entered" in private(await pick(server.admin, settings, "Clock: 24 hours"))
    assert "Player 1, Player 2, Ann" in text(event.message)


async def test_a_league_night_goes_on_without_the_absent_who_can_catch_up_later(server, event):
    await event.open(4, format="league", **IN_A_ROOM)
    assert "over the board" in private(await server.slash(event.members[0], "tournament play"))
    await server.click(server.admin, "Call round 2", event.message)
    assert "earlier rounds that have no result: 2" in text(server.latest())
    panel = await tables(server, event.members[0], event)
    await server.click(event.members[0], "Other matches", panel)
    assert (text(panel)[:7], labels(panel)[:2]) == ("Round 1", ["Player 1", "Player 4"])


async def test_the_largest_night_of_awkward_names_fits_discords_limits(server, event):
    await event.open(0, start=False, format="swiss", length=25, **IN_A_ROOM)
    async with server.db.transaction() as tx:
        await tx.execute_many(
            "INSERT INTO players (home_id, name, is_guest) VALUES (?, ?, 1)",
            [(server.guild.id, f"{'*' * 60}{at}") for at in range(250)],
        )
        await tx.execute("INSERT INTO entrants SELECT 1, id, home_id, id, 0, 0, NULL FROM players WHERE id <= 128")
    await server.click(server.admin, "Start", event.message)
    assert sum(each.count("**Table") for each in server.said("### Round 1")) == 64
    assert len(labels(await tables(server, server.admin, event))) == 18
    assert len(menus_of(answer(await server.click(server.admin, "Players…", event.message)).message)) == 10


async def test_a_player_who_comes_back_after_a_latecomer_is_at_one_table_at_a_time(server, event):
    await event.open(4, format="round robin", **IN_A_ROOM)
    await finish_round(server, event)
    await event.rule(4, "is removed")
    await enter_guest(server, "Ann")
    assert "is back in" in text((await event.rule(4, "is entered")).response)
    seats = [(each.round, side) for each in (await event.stored()).fixtures for side in each.sides]
    assert len(seats) == len(set(seats)) == 20


async def test_a_knockouts_latecomer_takes_a_free_bye_and_breaks_up_no_table(server, event):
    await event.open(5, format="knockout", **IN_A_ROOM)
    await enter_guest(server, "Ann")
    assert [each.fixture.sides for each in (await event.stored()).open_tables] == [(1, 6), (4, 5)]
    await finish_round(server, event)
    await server.click(server.admin, "Call round 2")
    assert "no place for a latecomer" in private(await enter_guest(server, "Bo"))
    await event.void(1)
    assert "**Again from round 1:**" in text(server.latest())


async def test_dropping_someone_in_mid_match_asks_first_and_like_names_get_different_buttons(server, event):
    await event.open(2, name="Christopher {}. Smith", **IN_A_ROOM)
    assert labels(await tables(server, server.admin, event))[0] == "1 · Christopher 1. Smith"
    panel = answer(await server.click(server.admin, "Players…", event.message))
    asked = await pick(server.admin, panel, "Christopher 2", "Drop")
    assert not (await event.stored()).withdrawn
    await server.choose(server.admin, "Drop them", asked)
    assert (await event.stored()).withdrawn == {2}


async def test_a_leagues_guests_are_entered_for_its_next_season(server, event):
    await event.open(3, start=False, format="league", **IN_A_ROOM)
    await enter_guest(server, "Ann")
    await server.click(server.admin, "Start", event.message)
    await server.wait(100 * DAY)
    said = text((await server.slash(server.admin, "tournament next")).response)
    assert ("over the board" in said, "**Signed up (1):** Ann" in said) == (True, True)
