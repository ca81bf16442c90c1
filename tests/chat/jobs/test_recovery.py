import discord
import pytest

from bot.club.play import matches, pauses
from bot.store.tables import matches as stored
from tests.support.club import labels, private, text

DAY = 86400


async def move(server, channel=None):
    return await server.slash(server.white, "move", channel, play="8/5 6/5")


async def pause(server, status=403, code=50001):
    await server.start()
    await move(server)
    server.fail_posts(status, code, times=1)
    await server.wait(2.5 * DAY)
    assert (await server.record()).pause


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (500, 0), (429, 0)])
async def test_a_failed_response_keeps_the_move_and_posts_by_the_channel(server, status, code):
    server.errors_expected = code == 40060
    await server.start()
    server.fail("POST", "/interactions/*", status, code, times=2)
    await server.white.slash(server.channel, "move", play="8/5 6/5")
    assert "`17/20 19/20`" in text(server.latest())


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_falls_back_on_the_channel(server, status, code):
    await server.start()
    for label in ("8/5", "6/5"):
        await server.click(server.white, label)
    server.fail("POST", "/webhooks/*", status, code)
    await server.click(server.white, "Confirm")
    assert "`17/20 19/20`" in text(server.latest())


async def test_a_deleted_board_does_not_stop_play(server):
    await server.start()
    server.env.backend.delete_message(server.channel.id, server.latest().id)
    await move(server)
    assert "`17/20 19/20`" in text(server.latest())


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_a_board_that_cannot_be_edited_is_replaced(server, status, code):
    await server.start()
    old = server.latest()
    server.fail("POST", "/interactions/*", status, code, times=2)
    await server.white.click(old, label="8/5")
    assert server.latest().id != old.id
    assert "8/5" in labels(server.latest())


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10003), (404, 10004), (403, 50001), (403, 50013), (403, 160005), (400, 50035)]
)
async def test_a_refusal_pauses_the_match_and_is_not_retried(server, status, code):
    server.errors_expected = code == 50035
    await pause(server, status, code)
    requests = len(server.env.http_requests)
    await server.wait(10 * DAY)
    assert len(server.env.http_requests) == requests
    assert "**paused**" in private(await server.slash(server.red, "games"))


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_passing_failure_is_retried_and_costs_no_time(server, status):
    await pause(server, status, 0)
    await server.wait(DAY)
    record = await server.record()
    assert not record.pause
    assert record.clock.deadline - server.clock == DAY / 2
    assert "⏰" in text(server.latest())


async def test_retries_end_and_after_14_days_the_match_is_aborted(server):
    await server.start()
    await move(server)
    server.fail_posts(500, times=None)
    await server.wait(2.5 * DAY)
    requests = len(server.env.http_requests)
    for _ in range(27):
        await server.wait(DAY / 2)
    assert sum(each.method == "POST" for each in server.env.http_requests[requests:]) == 14
    assert await server.record()
    await server.wait(DAY / 2)
    record = await matches.load(server.db, 1)
    assert (record.state.is_over, record.state.winner) == (True, None)
    assert (record.posted_seq, record.pause) == (record.seq, None)


async def test_resume_moves_a_paused_match_with_its_clock(server):
    await pause(server)
    await server.wait(5 * DAY)
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "no such paused match" in private(await server.slash(server.third, "resume", elsewhere))
    await server.slash(server.white, "resume", elsewhere)
    assert not await server.record()
    assert (await server.record(elsewhere)).clock.deadline - server.clock == DAY / 2
    assert "no such paused match" in private(await server.slash(server.white, "resume"))
    await server.finish(elsewhere)
    assert "wins the match" in text(server.latest(elsewhere))


async def test_resume_refuses_a_channel_that_the_opponent_cannot_see(server):
    await pause(server)
    hidden = server.guild.create_text_channel(
        "hidden", overwrites={server.red: discord.PermissionOverwrite(view_channel=False)}
    )
    assert "opponent could not play" in private(await server.slash(server.white, "resume", hidden))


@pytest.mark.parametrize("loss", ["delete thread", "lock thread", "delete channel"])
async def test_losing_a_channel_pauses_its_match_at_once(server, loss):
    await server.start(thread="thread" in loss)
    channel = server.bot.get_channel((await matches.load(server.db, 1)).channel_id)
    await (channel.edit(locked=True) if loss == "lock thread" else channel.delete())
    await server.env.settle()
    assert (await matches.load(server.db, 1)).pause


@pytest.mark.parametrize("found_by", ["the deadline", "resume"])
async def test_a_channel_deleted_unnoticed_costs_nobody_the_match(server, found_by):
    await server.start(clock="live")
    await move(server)
    await server.wait(360)
    server.delete_channel_unnoticed()
    if found_by == "the deadline":
        await server.wait(60)
        await server.wait(DAY)
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.white, "resume", elsewhere)
    notice = 4 * 3600 if found_by == "the deadline" else 60
    assert (await server.record(elsewhere)).clock.deadline - server.clock == notice


async def test_after_a_match_has_moved_its_old_board_and_verify_dice_point_the_right_way(server):
    await server.start()
    start = server.public()[1]
    await move(server)
    await pauses.channel_lost(server.bot.club, server.channel.id)
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.white, "resume", elsewhere)
    assert elsewhere.mention in private(await server.click(server.red, labels(server.latest())[0]))
    await server.slash(server.white, "resign", elsewhere, what="match")
    assert start.jump_url in private(await server.click(server.red, "Verify dice", server.latest(elsewhere)))


async def test_resuming_where_there_is_no_room_leaves_the_match_paused(server):
    await pause(server)
    busy = server.guild.create_text_channel("busy")
    await server.start(channel=busy, red=server.third)
    server.fail("POST", "/channels/*/threads", 400, 160006)
    assert "Try another channel" in private(await server.slash(server.red, "resume", busy))
    record = await matches.load(server.db, 1)
    assert record.pause
    assert not record.state.is_over


async def test_the_next_player_to_act_is_told_of_lost_permissions(server):
    await pause(server, 403, 50013)
    channel = server.bot.get_channel(server.channel.id)
    server.deny_bot(channel, attach_files=False)
    assert "these permissions: Attach Files" in private(await server.type_turn())


async def test_one_broken_channel_delays_no_other(server):
    second = server.guild.create_text_channel("second")
    await server.start()
    await server.start(channel=second)
    server.fail("POST", f"/channels/{server.channel.id}/messages", 500, times=None)
    await server.wait(2.5 * DAY)
    assert "⏰" in text(server.latest(second))


async def test_a_name_that_automod_blocks_becomes_a_mention_that_pings_nobody(server, monkeypatch):
    rude = server.member("Rude")
    server.automod(monkeypatch, "Rude")
    await server.start(white=rude)
    await server.click(rude, "8/5")
    await server.wait(2.5 * DAY)
    assert "Rude" not in text(server.latest())
    assert "⏰" in text(server.latest())
    await server.slash(rude, "move", play="8/5 6/5")
    await server.type_turn()
    await server.slash(server.red, "resign", what="match")
    await server.slash(server.third, "leaderboard")
    assert f"{rude.mention}** · 1510" in text(server.latest())
    assert server.pinged() == []


async def test_a_tap_that_is_saved_but_cannot_be_shown_says_so(server):
    await server.start()
    for label in ("8/5", "6/5"):
        await server.click(server.white, label)
    server.db.break_after(1, reads=True)
    assert "That is saved" in private(await server.click(server.white, "Confirm"))
    server.db.mend()
    await server.wait(0)
    assert "`17/20 19/20`" in text(server.latest())


@pytest.mark.both_databases
async def test_a_slow_command_gets_its_confirmation_after_the_request_to_wait(server):
    await server.slash(server.white, "challenge", opponent=server.red, thread=True)
    server.db.delay_seconds = 1.1
    result = await server.slash(server.red, "accept")
    assert "One moment" in text(result.response)
    assert "Your match is in" in private(result)


@pytest.mark.parametrize("code", [40005, 50045])
async def test_an_upload_that_is_too_large_is_shrunk(server, code):
    await server.start()
    size = server.latest().attachments[0].size
    server.fail_posts(413, code)
    await server.wait(2.5 * DAY)
    assert "⏰" in text(server.latest())
    assert server.latest().attachments[0].size < size / 2


@pytest.mark.both_databases
async def test_removal_pauses_matches_and_30_days_later_erases_the_server(server):
    await server.quick_result(server.white, server.red)
    await server.start()
    await server.remove_bot()
    assert (await server.record()).pause
    await server.wait(29 * DAY)
    assert await stored.get(server.db, 1)
    await server.wait(DAY)
    assert await server.tables_holding_the_server() == []


async def test_a_server_that_adds_the_bot_again_keeps_everything(server):
    await server.quick_result(server.white, server.red)
    await server.start()
    await server.remove_bot()
    await server.restart()
    await server.wait(0)
    assert not (await server.record()).pause
    await server.wait(40 * DAY)
    assert await stored.get(server.db, 1)


async def test_what_arrives_while_the_bot_stops_changes_nothing(server):
    await server.start()
    before = await server.state()
    await server.bot.stop_work()
    assert "shutting down" in private(await server.slash(server.white, "move", play="8/5 6/5"))
    assert "shutting down" in private(await server.click(server.white, "8/5"))
    await server.bot.on_guild_channel_delete(server.bot.get_channel(server.channel.id))
    await server.bot.on_shard_ready(0)
    await server.restart()
    assert await server.state() == before
