"""One member cannot keep another's phone buzzing, and friends never notice."""

import pytest

from bot.chat.transport.outgoing.payloads import send_arguments
from bot.chat.transport.outgoing.wording import in_words
from bot.chat.transport.post import Pings, Post
from bot.club import ping_limit
from bot.club.limits import HEAVY_COMMANDS_A_MINUTE
from bot.club.ping_limit import PingLimit
from bot.language.spoken import ENGLISH
from tests.support.club import private, text

HOUR = 3600


async def challenge(server, by=None, to=None):
    return (await server.slash(by or server.white, "challenge", opponent=to or server.red)).response


async def challenge_and_cancel(server, by=None, to=None):
    await server.click(by or server.white, "Cancel", await challenge(server, by, to))


async def report(server, by=None):
    return (await server.slash(by or server.white, "result", winner=server.white, loser=server.red)).response


async def pings_of(server, action, times):
    """How often Red is pinged."""
    before = server.times_pinged(server.red)
    for _ in range(times):
        await action(server)
    return server.times_pinged(server.red) - before


@pytest.mark.parametrize(("action", "other"), [(challenge_and_cancel, report), (report, challenge_and_cancel)])
async def test_three_unanswered_pings_an_hour_of_all_kinds_together(server, action, other):
    assert await pings_of(server, action, 1) == 1
    await server.wait(HOUR / 2)
    assert await pings_of(server, action, 4) == 2
    await server.wait(HOUR / 2 - 1)
    assert await pings_of(server, other, 1) == 0
    await server.wait(1)
    assert await pings_of(server, other, 2) == 1


async def test_the_limit_is_between_those_two_alone_and_the_challenge_still_works(server):
    await pings_of(server, challenge_and_cancel, 3)
    await challenge_and_cancel(server, server.third, server.red)
    assert server.pinged() == [server.red.id]
    await challenge_and_cancel(server, server.white, server.third)
    assert server.pinged() == [server.third.id]
    silent = await challenge(server)
    assert server.pinged() == []
    await server.click(server.red, "Accept", silent)
    assert await server.record()


@pytest.mark.parametrize(("ask", "no"), [(challenge, "Decline"), (report, "Reject")])
async def test_no_ping_for_an_hour_after_being_declined_not_even_a_game_alert(server, ask, no):
    await server.slash(server.red, "preferences", game_alerts=True)
    asked = await ask(server)
    await server.wait(600)
    await server.click(server.red, no, asked)
    await server.wait(HOUR - 1)
    assert await pings_of(server, challenge_and_cancel, 1) == 0
    await server.slash(server.white, "challenge")
    assert server.pinged() == []
    await server.wait(1)
    assert await pings_of(server, report, 1) == 1


async def test_a_report_that_its_maker_or_an_organiser_deals_with_is_neither_declined_nor_answered(server):
    for member, label in [(server.white, "Reject"), (server.admin, "Reject"), (server.admin, "Confirm")]:
        await server.click(member, label, await report(server))
    assert server.times_pinged(server.red) == 3
    assert await pings_of(server, report, 1) == 0


@pytest.mark.parametrize("answer", ["challenging back", "confirming", "reporting the same", "an open challenge"])
async def test_an_answer_lifts_a_decline(server, answer):
    await server.click(server.red, "Decline", await challenge(server))
    if answer == "challenging back":
        await challenge_and_cancel(server, server.red, server.white)
    elif answer == "an open challenge":
        for member in (server.red, server.white):
            await server.slash(member, "challenge")
    else:
        asked = await report(server)
        await (server.click(server.red, "Confirm", asked) if answer == "confirming" else report(server, server.red))
        await server.slash(server.admin, "admin void", match=1)  # Or the next would be taken for a repeat.
    assert await pings_of(server, report, 4) == 3


async def test_friends_who_play_ten_matches_in_an_hour_lose_no_ping(server):
    server.rolls = {1: (3, 1)}
    offer = await challenge(server)
    for _ in range(10):
        assert server.pinged() == [server.red.id]
        await server.click(server.red, "Accept", offer)
        server.clock += 100
        await server.slash(server.white, "move", play="8/5 6/5")
        assert server.pinged() == [server.red.id]
        await server.type_turn()
        await server.slash(server.red, "resign", what="match")
        offer = (await server.click(server.white, "Rematch")).response


@pytest.mark.parametrize("ask", [challenge, report])
async def test_with_pings_off_a_member_is_named_and_not_pinged(server, ask):
    await server.slash(server.red, "preferences", pings=False)
    asked = await ask(server)
    assert (server.pinged(), server.red.mention in text(asked), "**Red**" in text(asked)) == ([], False, True)


async def test_an_offer_to_resign_pings_once_a_turn_and_reposting_it_is_limited(server):
    await server.start(length=5)
    await server.until_both_have_played()
    await server.wait(61)

    async def offer(server):
        await server.slash(server.white, "resign", what="single")

    async def repost(server):
        await server.slash(server.white, "board")
        await server.wait(61)

    assert await pings_of(server, offer, 2) == 1
    assert await pings_of(server, repost, 5) == 3
    await server.slash(server.red, "games")
    assert await pings_of(server, repost, 1) == 0, "nor does it come late"


async def test_what_posts_or_redraws_without_a_ping_is_throttled(server):
    await server.start((1, 3))
    board = server.latest()
    for _ in range(HEAVY_COMMANDS_A_MINUTE // 2):
        await server.slash(server.red, "leaderboard")
        await server.slash(server.red, "roll", for_me=False)
    assert "which is the limit" in private(await server.click(server.red, "Sit at the bottom", board))
    await server.type_turn()
    assert (await server.state()).has_begun


def test_a_members_ping_that_has_not_been_counted_notifies_nobody():
    assert send_arguments(in_words(Post("<@2>", pings=Pings([2], by=1)), ENGLISH))["allowed_mentions"].users == []


def test_the_limits_memory_is_bounded_and_empties(monkeypatch):
    monkeypatch.setattr(ping_limit, "MOST_PAIRS", 2)
    now = 0
    limit = PingLimit(lambda: now)
    for sender in (1, 2, 1, 3):
        limit.declined(sender, by=9)
    assert [limit.spend(sender, 9) for sender in (1, 3, 2)] == [False, False, True]
    now = HOUR
    limit.forget_idle()
    assert not limit._unanswered
