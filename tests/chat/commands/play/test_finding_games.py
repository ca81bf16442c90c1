import pytest

from bot.store.tables.ratings import results
from tests.support.club import labels, private, text
from tests.support.coach import needs_evaluator

HOUR, DAY = 3600, 86400


@pytest.mark.parametrize(("clock", "seconds"), [("daily", 3 * DAY), ("relaxed", 3 * DAY), ("live", 600), ("fast", 600)])
async def test_how_long_an_open_offer_lasts(server, clock, seconds):
    await server.slash(server.white, "challenge", clock=clock)
    await server.wait(seconds - 1)
    assert "Accept" in labels(server.latest())
    await server.wait(1)
    assert "expired" in text(server.latest())


@pytest.mark.both_databases
async def test_a_brief_offer_is_renewed_with_a_tap_before_or_after_it_expires(server):
    await server.slash(server.white, "challenge", clock="fast", length=3)
    await server.wait(500)
    assert "Only the challenger" in private(await server.click(server.red, "Renew"))
    await server.click(server.white, "Renew")
    await server.wait(500)
    assert "Accept" in labels(server.latest())
    await server.wait(100)
    await server.wait(DAY)
    await server.click(server.white, "Renew")
    await server.click(server.red, "Accept")
    assert ((await server.record()).terms.length, (await server.record()).terms.pace.value) == (3, "fast")


async def test_equal_offers_meet_oldest_first_but_not_between_two_who_are_playing(server):
    fourth = server.member("Fourth")
    await server.start(thread=True)
    await server.wait(60)
    await server.slash(server.third, "challenge", length=3)
    for member in (server.white, server.red):
        await server.slash(member, "challenge")
    assert not await server.record()
    await server.slash(fourth, "challenge")
    assert (await server.record()).names.both == ("White", "Fourth")
    assert sum("Accept" in labels(each) for each in server.public()) == 2
    assert "just been paired" in private(await server.slash(fourth, "challenge"))


async def test_games_lists_offers_and_accept_lets_you_choose(server):
    await server.slash(server.white, "challenge", length=3)
    await server.slash(server.third, "challenge", length=5)
    await server.slash(server.third, "challenge", opponent=server.white, length=7)
    await server.slash(server.red, "challenge", opponent=server.white, length=9)
    listed = private(await server.slash(server.red, "games"))
    open_to, own = listed.split("**Your offers**")
    assert ["3-point" in open_to, "5-point" in open_to, "7-point" in listed, "9-point" in own] == [
        True,
        True,
        False,
        True,
    ]
    question = await server.slash(server.red, "accept")
    assert "2. **Third**: 5-point" in private(question)
    await server.click(server.red, "Accept 2", question.response)
    assert (await server.record()).names.both == ("Third", "Red")


async def test_only_those_who_asked_are_told_of_a_game_and_once_an_hour(server):
    for member in (server.white, server.red):
        await server.slash(member, "preferences", game_alerts=True)
    pinged = []
    for seconds in (HOUR - 1, 1, 0):
        await server.slash(server.white, "challenge")
        pinged.append(server.pinged())
        await server.click(server.white, "Cancel")
        await server.wait(seconds)
    assert pinged == [[server.red.id], [], [server.red.id]]


async def test_a_member_can_be_challenged_from_their_menu(server):
    await server.white.context_menu(server.channel, "Challenge to backgammon", server.red)
    await server.click(server.red, "Accept")
    assert (await server.record()).names.both == ("White", "Red")


@needs_evaluator
async def test_an_offer_that_nobody_takes_suggests_the_computer_and_stays_open(server):
    offer = (await server.slash(server.white, "challenge")).response
    await server.wait(120)
    await server.click(server.white, "Play the computer (beginner)", offer)
    assert (await server.record()).against_computer
    await server.click(server.red, "Accept", offer)
    assert await server.record(server.channel.threads[0])


async def run_out(server):
    await server.wait(360)
    await server.wait(60)


@pytest.mark.parametrize("leaving", ["timeout", "match", "single"])
async def test_nobody_loses_a_match_before_their_own_first_play(server, leaving):
    await server.start(clock="live", length=3)
    await server.slash(server.white, "move", play="8/5 6/5")
    await (run_out(server) if leaving == "timeout" else server.slash(server.red, "resign", what=leaving))
    assert "before their first play" in text(server.latest())
    assert not await results.of_match(server.db, 1)


async def test_a_no_show_in_a_tournament_is_an_unrated_walkover_whoever_opened(server):
    overview = (await server.slash(server.admin, "tournament create", clock="live")).response
    for member in (server.white, server.red):
        await server.click(member, "Join", overview)
    await server.slash(server.admin, "tournament start")
    await server.type_turn(server.channel.threads[0])
    await run_out(server)
    assert "wins without playing. No ratings change" in text(server.latest(server.channel.threads[0]))


@pytest.mark.parametrize("fourth", ["resign", "timeout"])
async def test_after_three_rated_call_offs_in_a_day_leaving_is_a_loss(server, fourth):
    for leave in ("resign", "unrated", "timeout", "resign"):
        await server.start(clock="live", rated=leave != "unrated")
        await (run_out(server) if leave == "timeout" else server.slash(server.white, "resign"))
    await server.start(clock="live")
    assert "is now a loss" in private(await server.forge_click(server.white, "abort:5:1"))
    if fourth == "timeout":
        await run_out(server)
    else:
        question = await server.slash(server.white, "resign", what="match")
        assert "leaving this one is a loss" in private(question)
        await server.click(server.white, "Resign the match (−10 rating)", question.response)
    assert "**White** 1500 → **1490**" in text(server.latest())
    assert "roll" in private(await server.click(server.red, "Verify dice"))
    await server.wait(DAY)
    await server.start()
    await server.slash(server.white, "resign")
    assert "called off" in text(server.latest())


async def test_a_slow_offer_does_not_keep_its_maker_from_meeting_a_live_one(server):
    await server.slash(server.white, "challenge")
    await server.slash(server.red, "challenge", clock="live")
    await server.slash(server.white, "challenge", clock="live")
    assert (await server.record()).terms.pace.value == "live"


async def test_conceding_a_game_cannot_put_an_absent_opponent_on_the_clock_in_a_second(server):
    await server.start(length=5, clock="live")
    await server.slash(server.white, "move", play="8/5 6/5")
    assert "once your opponent has played" in private(await server.slash(server.white, "resign", what="backgammon"))
    await server.wait(3600)
    await server.wait(3600)
    assert await server.record() is None
    assert not await results.of_match(server.db, 1)
