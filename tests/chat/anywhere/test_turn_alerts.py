import pytest

from bot.chat.messages.words import link
from tests.support.club import private, text

HOUR = 3600


async def waiting_for_white(server, red, **terms):
    channel = server.guild.create_text_channel(f"against-{red.name}")
    await server.start(channel=channel, red=red, **terms)
    return channel


@pytest.mark.both_databases
async def test_one_message_lists_the_slow_matches_that_wait_and_comes_once_an_hour_at_most(server, dm):
    await dm.slash(server.white, "preferences", turn_alerts=True)
    await server.wait(0)
    daily = await waiting_for_white(server, server.red, clock="daily")
    relaxed = await waiting_for_white(server, server.third)
    live = await waiting_for_white(server, server.admin, clock="live")
    await server.wait(119)
    assert not dm.public()
    await server.wait(1)
    [alert] = dm.public()
    assert [link(await server.record(each)) in text(alert) for each in (daily, relaxed, live)] == [True, True, False]

    for _ in range(2):
        await server.type_turn(daily)
    await server.wait(HOUR - 1)
    assert len(dm.public()) == 1
    await server.wait(1)
    assert len(dm.public()) == 2
    await server.wait(2 * HOUR)
    assert len(dm.public()) == 2, "nothing is new"


async def test_none_comes_unasked_or_once_stopped_or_for_a_turn_that_has_been_played(server, dm):
    channel = await waiting_for_white(server, server.red)
    await server.wait(HOUR)
    assert not dm.public()
    await server.slash(server.white, "preferences", turn_alerts=True)
    await server.wait(0)
    [alert] = dm.public()
    for _ in range(3):
        await server.type_turn(channel)
    await server.wait(HOUR)
    await server.type_turn(channel)
    await dm.click(server.white, "Stop these alerts", alert)
    await server.wait(HOUR)
    assert len(dm.public()) == 1


@pytest.mark.both_databases
async def test_a_refused_dm_turns_them_off_and_the_next_command_says_so_once(server, dm):
    dm.refuse_posts()
    channel = await waiting_for_white(server, server.red)
    await server.slash(server.white, "preferences", turn_alerts=True)
    await server.wait(0)
    assert "turned your turn alerts off" in private(await server.slash(server.white, "games"))
    assert "from every server: **off**" in private(await server.slash(server.white, "preferences"))
    for _ in range(2):
        await server.type_turn(channel)
    await server.wait(2 * HOUR)
    assert len(dm.channel_requests) == 1


async def test_one_that_fails_for_another_reason_is_tried_an_hour_later(server, dm):
    await waiting_for_white(server, server.red)
    await server.slash(server.white, "preferences", turn_alerts=True)
    server.fail("POST", "/users/@me/channels", 400, 40003)
    await server.wait(0)
    await server.wait(HOUR - 1)
    assert not dm.public()
    await server.wait(1)
    assert len(dm.public()) == 1


async def test_the_alert_for_a_board_that_came_during_an_absence_comes_at_its_end(server, dm):
    await server.slash(server.white, "preferences", turn_alerts=True)
    await server.slash(server.white, "away", days=2)
    await waiting_for_white(server, server.red)
    await server.wait(48 * HOUR - 1)
    assert not dm.public()
    await server.wait(1)
    assert len(dm.public()) == 1
