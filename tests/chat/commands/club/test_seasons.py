import pytest

from tests.support.club import private, text

DAY = 86400


def live_tables(server):
    return [each for each in server.public() if "📌" in text(each)]


@pytest.mark.both_databases
async def test_a_standing_leaderboard_redraws_at_most_once_a_minute_and_survives(server):
    await server.slash(server.admin, "admin leaderboard")
    [placed] = live_tables(server)
    await server.quick_result(server.white, server.red)
    await server.wait(50)
    assert "White" not in text(live_tables(server)[0])
    await server.restart()
    await server.wait(10)
    assert [(each.id, "**White** · 1510" in text(each)) for each in live_tables(server)] == [(placed.id, True)]

    server.env.backend.delete_message(server.channel.id, placed.id)
    await server.click(server.red, "Forget me", (await server.slash(server.red, "forget-me")).response)
    await server.wait(60)
    [again] = live_tables(server)
    assert "Red" not in text(again)
    await server.slash(server.admin, "admin leaderboard", off=True)
    assert live_tables(server) == []


async def test_a_closing_message_says_when_a_rank_changed(server):
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.white, server.red)
    assert "rank" not in text(server.latest())
    await server.quick_result(server.red, server.white, length=25)
    assert "up from rank 2 to 1" in text(server.latest())
    assert "down from rank 1 to 2" in text(server.latest())


async def test_a_season_with_a_name_and_an_end_crowns_its_champion_once(server):
    question = (await server.slash(server.admin, "admin season", name="*Spring*", ends="10d")).response
    await server.click(server.admin, "Use for season 1", question)
    await server.quick_result(server.white, server.red)
    assert "The season ends" in text((await server.slash(server.red, "leaderboard")).response)
    server.fail_posts(503)
    await server.wait(10 * DAY)
    await server.restart()
    await server.wait(DAY)
    [ending] = [text(each) for each in server.public() if "champion" in text(each)]
    assert f"{server.white.mention} is the champion of \\*Spring\\*" in ending

    card = text((await server.slash(server.white, "stats")).response)
    assert "**Titles (1):** champion of \\*Spring\\*" in card
    assert "**Earlier seasons:** \\*Spring\\* 1510? (1–0)" in card
    assert "none yet in season 2" in card


@pytest.mark.both_databases
async def test_a_new_season_takes_its_name_and_an_end_in_the_past_is_refused(server):
    assert "in the future" in private(await server.slash(server.admin, "admin season", ends="2001-01-01 10:00"))
    await server.click(
        server.admin, "Start season 2", (await server.slash(server.admin, "admin season", name="Cup")).response
    )
    await server.quick_result(server.white, server.red)
    assert "Leaderboard · Cup" in text((await server.slash(server.red, "leaderboard")).response)


async def test_stats_keep_unrated_matches_apart(server):
    assert private(await server.slash(server.white, "stats")).startswith(
        "You have not finished a match here yet. `/chall"
    )
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.red, server.white, rated=False)
    card = text((await server.slash(server.white, "stats")).response)
    for fact in ("**Rated, all seasons:** 1–0", "won the last 1", "**Unrated:** 0–1", "**Red** 1–0 (unrated 0–1)"):
        assert fact in card


async def test_a_correction_that_changes_an_ended_seasons_champion_is_announced(server):
    await server.slash(server.admin, "admin results", rated=True)
    await server.slash(server.admin, "result", winner=server.white, loser=server.red, length=9)
    await server.slash(server.admin, "result", winner=server.third, loser=server.red)
    await server.choose(server.admin, "Start season 2", await server.slash(server.admin, "admin season"))
    await server.slash(server.admin, "admin void", match=1)
    await server.wait(0)
    assert (
        text(server.latest())
        == f"🏆 After a correction, season 1 has a new champion: {server.third.mention}, in place of **White**."
    )
