import re

import pytest

from bot.club.play import absences, boards
from bot.model.homes import Server
from bot.model.players import Member
from tests.support.club import private, text

DAY = 86400


async def seconds_left(server, channel=None):
    return (await server.record(channel)).clock.deadline - server.clock


async def test_a_ping_says_who_moved_and_whose_turn_it_is(server):
    await server.start()
    await server.wait(61)
    await server.slash(server.white, "move", play="8/5 6/5")
    assert server.pinged() == [server.red.id]
    assert re.match(rf".*White\*\* played.*\n.*{server.red.mention} to play", server.latest().content)


async def test_a_player_who_is_there_is_pinged_only_on_going_quiet_and_only_once(server):
    await server.start()
    await server.slash(server.white, "move", play="8/5 6/5")
    assert server.pinged() == []
    await server.wait(50)
    await server.slash(server.red, "games")
    await server.wait(50)
    assert server.late_pings() == []
    await server.restart()
    for _ in range(2):
        await server.wait(60)
    [ping] = server.late_pings()
    assert "**White** played" in ping
    assert server.pinged() == [server.red.id]


async def test_games_lists_the_most_urgent_first_and_a_move_links_to_the_next(server):
    channels = [server.guild.create_text_channel(name) for name in "abc"]
    await server.start((1, 3), channel=channels[0])
    await server.start(channel=channels[1])
    await server.start(channel=channels[2], clock="daily")
    lines = private(await server.slash(server.white, "games")).splitlines()
    assert [next(each.name for each in channels if str(each.id) in line) for line in lines] == ["c", "b", "a"]
    assert ["👉" in line for line in lines] == [True, True, False]
    assert server.latest(channels[1]).jump_url in private(await server.type_turn(channels[2]))
    assert (await server.type_turn(channels[1])).followups == []


async def test_a_fast_clock_has_a_bank_by_length_and_shows_it_apart(server):
    await server.start(clock="fast", length=3)
    assert await seconds_left(server) == 30 + 360
    assert f"Turn ends <t:{int(server.clock + 30)}:R> · then 6:00 of reserve" in text(server.latest())


async def test_only_a_first_match_points_to_help(server):
    await server.start()
    await server.slash(server.white, "resign")
    await server.start(red=server.third)
    first, second = [text(each) for each in server.public() if "SHA-256" in text(each)]
    assert "Welcome, **White** and **Red**. `/help`" in first
    assert "Welcome, **Third**. `/help`" in second


@pytest.mark.both_databases
async def test_away_holds_slow_clocks_and_coming_back_returns_the_unused_days(server):
    live, later = (server.guild.create_text_channel(name) for name in ("live", "later"))
    await server.start(clock="daily")
    await server.start((1, 3), channel=later, clock="daily")
    await server.start(channel=live, clock="live")
    assert "You have 10 of your 20 days" in private(await server.slash(server.white, "away", days=10))
    assert (await seconds_left(server), await seconds_left(server, live)) == (11 * DAY, 420)
    assert "**White** is away until" in text(server.latest())
    assert "away until" in private(await server.slash(server.red, "games"))
    await server.slash(server.red, "resign", live)
    await server.type_turn(later)
    await server.wait(4 * DAY)
    assert await seconds_left(server, later) == 7 * DAY

    await server.type_turn()
    await server.wait(0)

    assert await seconds_left(server, later) == DAY
    assert f"<t:{int(server.clock + DAY)}:R>" in text(server.latest(later))
    assert "16 more of your 20 days" in private(await server.slash(server.white, "away", days=17))


async def test_days_away_come_back_after_a_year_and_away_again_ends_them(server):
    await server.slash(server.white, "away", days=20)
    await server.wait(20 * DAY)
    assert "0 more of your 20" in private(await server.slash(server.white, "away", days=1))
    await server.wait(365 * DAY)
    assert "are held until" in private(await server.slash(server.white, "away", days=20))
    assert "Welcome back: your clocks run again. You have 20" in private(await server.slash(server.white, "away"))


async def test_away_with_days_while_away_changes_the_length(server):
    await server.start(clock="daily")
    due = (await server.record()).clock.deadline
    await server.slash(server.white, "away", days=3)
    await server.wait(DAY)
    assert "You have 9 of your 20 days" in private(await server.slash(server.white, "away", days=10))
    assert "can use 19 more" in private(await server.slash(server.white, "away", days=20))
    assert (await server.record()).clock.deadline == due + 11 * DAY
    assert "You have 17 of your 20 days" in private(await server.slash(server.white, "away", days=2))
    assert (await server.record()).clock.deadline == due + 3 * DAY


async def test_an_organiser_can_rule_out_days_away(server):
    overview = (await server.slash(server.admin, "tournament create", allow_away=False)).response
    assert "no days away" in text(overview)
    for member in (server.white, server.red):
        await server.click(member, "Join", overview)
        await server.slash(member, "away", days=5)
    await server.slash(server.admin, "tournament start")
    assert await seconds_left(server, server.channel.threads[0]) == DAY


async def test_going_away_and_coming_back_gains_no_time_on_a_clock_that_has_run_out(server):
    await server.start(clock="daily")
    server.clock += DAY + 1
    await server.slash(server.white, "away", days=20)
    await server.slash(server.white, "away")
    assert await seconds_left(server) < DAY


async def test_going_away_while_ones_board_is_being_posted_holds_its_clock(server, monkeypatch):
    await server.start(clock="daily")
    posted = boards.posted

    async def after_leaving(club, *args, **kwargs):
        await absences.change(club, Member(Server(server.guild.id), server.red.id, "Red"), 5)
        await posted(club, *args, **kwargs)

    monkeypatch.setattr(boards, "posted", after_leaving)
    await server.slash(server.white, "move", play="8/5 6/5")
    assert await seconds_left(server) == 6 * DAY
    await server.wait(0)
    assert "**Red** is away until" in text(server.latest())
