"""What the manual promises when something goes wrong, in every format."""

import pytest

from bot.model.tournaments import Stage
from bot.store.tables import matches
from engine.events.catalogue import FORMATS
from tests.support.club import private, text
from tests.support.event import DAY, Event


@pytest.fixture(params=FORMATS)
async def event(server, request):
    """Of four players, whose top seed is in a match, as are the two others."""
    event = Event(server)
    await event.open(4, format=request.param)
    if request.param == "league":
        await event.arrange(1, 4)
        await event.arrange(2, 3)
    (_, event.rival), event.match = min((await event.live()).items())
    event.place = next(
        each.fixture.place for each in (await event.stored()).pairings if each.match_id == event.match.id
    )
    return event


async def fixture_of(event):
    return (await event.stored()).field.by_place()[event.place]


async def results(server):
    return await server.db.value("SELECT count(*) FROM results WHERE void = 0 AND won = 1")


async def test_a_no_show_loses_unrated_and_is_withdrawn(server, event):
    await event.time_out()
    assert 1 in (await event.stored()).withdrawn
    assert ((await fixture_of(event)).winner, await results(server)) == (event.rival, 0)


async def test_resigning_before_playing_is_a_walkover_that_withdraws_nobody(server, event):
    await server.slash(event.members[0], "resign", event.thread(event.match), what="match")
    assert ((await fixture_of(event)).winner, await results(server)) == (event.rival, 0)
    assert not (await event.stored()).withdrawn


async def test_whoever_is_forgotten_resigns_and_plays_no_more(server, event):
    await server.until_both_have_played(event.thread(event.match))
    await server.click(event.members[0], "Forget me", (await server.slash(event.members[0], "forget-me")).response)
    assert ((await fixture_of(event)).winner, await results(server)) == (event.rival, 1)
    assert all(each.is_decided for each in (await event.stored()).fixtures if 1 in each.sides)


@pytest.mark.parametrize("at_once", [True, False])
async def test_neither_wins_a_match_whose_players_are_both_removed(server, event, at_once):
    await server.until_both_have_played(event.thread(event.match))
    if at_once:
        await event.rule(1, "is removed with their opponent")
        assert "Nobody wins the pairing" in text(server.latest(event.thread(event.match)))
    else:
        await event.rule(1, "is removed")
        await event.rule(event.rival, "is removed")
    await server.wait(0)
    fixture = await fixture_of(event)
    assert (fixture.is_decided, fixture.winner, await results(server)) == (True, None, 0)
    assert not await server.db.value("SELECT count(*) FROM standings WHERE wins > 0")


async def test_an_awarded_match_is_called_off_unrated(server, event):
    await server.until_both_have_played(event.thread(event.match))
    await event.rule(event.rival, "wins the match")
    assert ((await fixture_of(event)).winner, await results(server)) == (event.rival, 0)
    assert (await matches.get(server.db, event.match.id)).state.is_over


@pytest.mark.parametrize("command", ["admin abort", "admin void"])
async def test_an_aborted_or_voided_match_is_to_be_played_again(server, event, command):
    if command == "admin void":
        await event.win(1, event.rival)
    await server.slash(server.admin, command, match=event.match.id)
    assert not (await fixture_of(event)).is_decided
    if (await event.stored()).format.players_arrange:
        await event.arrange(event.rival, 1)
    await event.win(event.rival, 1)
    assert (await fixture_of(event)).winner == event.rival


async def test_a_match_that_stays_paused_goes_to_the_higher_seed(server, event):
    await server.bot.get_channel(event.match.channel_id).delete()
    await server.wait(0)
    await server.wait(14 * DAY + 60)
    assert (await fixture_of(event)).winner == 1


async def test_cancelling_calls_off_what_is_in_progress(server, event):
    await server.click(
        server.admin, "Cancel the tournament", (await server.slash(server.admin, "tournament cancel")).response
    )
    assert ((await event.stored()).stage, await event.live()) == (Stage.CANCELLED, {})
    assert len(server.said("is cancelled.\n<@")) == 1
    assert "was cancelled" in private(await event.report(1, 2, tournament=1))


async def test_results_from_elsewhere_alone_can_bring_it_to_a_winner(server, event):
    while (tournament := await event.stored()).stage is Stage.RUNNING:
        await event.report(*next(each for each in tournament.fixtures if not each.is_decided).sides)
        await server.wait(0)
    assert (await event.champion(), await event.live()) == ("Player 1", {})
