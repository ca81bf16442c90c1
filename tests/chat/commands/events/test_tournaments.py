import io

import pytest
from PIL import Image

from bot.club.play import matches
from bot.model.tournaments import Stage
from engine import Position
from engine.color import ByColor
from tests.support.club import labels, private, text
from tests.support.event import DAY


@pytest.mark.parametrize(("kind", "played"), [("knockout", 4), ("round robin", 10)])
async def test_five_players_play_to_the_end_across_a_restart(server, event, kind, played):
    await event.open(5, format=kind)
    for number in range(played):
        record = next(iter((await event.live()).values()))
        thread = event.thread(record)
        assert all(f"<@{each.user_id}>" in text(server.public(thread)[0]) for each in record.players.both)
        assert thread.mention in text(event.message)
        if number == 2:
            await server.restart()
        if number:
            await server.arrange(channel=thread, position=Position.of({1: 3, 6: 1}, {2: 2, 5: 2}), dice=(2, 1))
        await server.finish(thread)
    champion = await event.champion()
    assert len(server.channel.threads) == played
    assert f"Winner: **{champion}**" in text(event.message)
    assert "cannot win the title" not in text(event.message)
    assert Image.open(io.BytesIO(await event.message.attachments[0].read())).width == 1000
    assert [text(each)[-5:] for each in server.public()[1:]] == [f"{kind}**!"[-5:]]
    assert server.pinged() == [(await event.stored()).champion.user_id]
    member = next(each for each in event.members if each.name == champion)
    assert f"**Titles (1):** Club {kind}" in text((await server.slash(member, "stats")).response)


async def test_only_organisers_organise(server, event):
    assert "for organisers" in private(await server.slash(server.white, "tournament create"))
    await event.open(2, start=False)
    assert "for organisers" in private(await server.click(server.white, "Start", event.message))
    assert "for organisers" in private(await server.slash(server.white, "tournament cancel"))
    assert "for organisers" in private(await server.forge_click(server.white, "cancel-tournament:1"))
    ruling = {"member": event.members[0], "ruling": "is removed"}
    assert "for organisers" in private(await server.slash(server.white, "tournament rule", **ruling))


async def test_members_join_once_and_may_leave_and_too_few_cannot_start(server, event):
    await event.open(3, start=False, format="round robin")
    assert "already joined" in private(await server.click(event.members[0], "Join", event.message))
    await server.click(event.members[0], "Leave", event.message)
    assert "**Signed up (2):** Player 2, Player 3" in text(event.message)
    assert "at least 3" in private(await server.slash(server.admin, "tournament start"))


async def test_seeding_is_by_rating_and_the_top_seed_gets_the_bye(server, event):
    await event.open(3, start=False)
    await server.quick_result(event.members[2], event.members[0])
    await server.slash(server.admin, "tournament start")
    assert list(await event.live()) == [(2, 1)]


@pytest.mark.parametrize(("size", "stage"), [(2, Stage.RUNNING), (1, Stage.CANCELLED)])
async def test_at_its_set_time_it_starts_or_for_want_of_players_is_cancelled(server, event, size, stage):
    await event.open(size, start=False, starts="2h")
    await server.wait(7199)
    assert (await event.stored()).stage is Stage.SIGN_UP
    await server.wait(1)
    assert (await event.stored()).stage is stage
    assert "Join" not in labels(event.message)


async def test_a_start_that_an_outage_made_late_waits_for_the_organiser(server, event):
    await event.open(4, start=False, starts="1h", clock="live")
    server.clock += 9 * 3600
    await server.restart()
    assert "presses Start" in text(event.message)
    assert not await event.live()


async def test_a_last_board_that_cannot_be_recorded_is_not_posted_in_a_loop(server, event):
    await event.open(2)
    thread = server.channel.threads[0]
    await server.type_turn(thread)
    server.db.break_after(1)
    await server.slash(event.members[0], "resign", thread, what="match")
    assert sum("wins the match" in text(each) for each in server.public(thread)) == 1


async def test_a_no_show_forfeits_unrated_and_is_out_of_the_later_rounds(server, event):
    await event.open(3, format="round robin")
    [(absent, present)] = await event.live()
    await event.time_out()
    assert "wins without playing" in text(server.latest(server.channel.threads[0]))
    assert (await event.stored()).withdrawn == {absent}
    assert "Nobody has finished" in text((await server.slash(server.white, "leaderboard")).response)
    await event.win(present, 1)
    assert await event.champion() == f"Player {present}"


@pytest.mark.parametrize("kind", ["knockout", "round robin", "swiss"])
async def test_with_everybody_absent_it_ends_with_no_winner(server, event, kind):
    await event.open(4, format=kind)
    for _ in range(3):
        await event.time_out()
    assert await event.champion() is None
    assert "never played" in text(server.latest())


@pytest.mark.parametrize(("pair", "other", "champion"), [((1, 3), 4, "Player 1"), ((2, 4), 3, "Player 2")])
async def test_a_winner_who_is_not_top_of_the_table_is_explained(server, event, pair, other, champion):
    await event.open(4, format="swiss", rounds=1)
    await event.rule(other, "is removed")
    await event.win(*pair)
    assert await event.champion() == champion
    assert ("never played, and so cannot win" in text(event.message)) is (champion == "Player 2")


async def test_calling_a_match_off_is_a_forfeit_and_asks_first(server, event):
    await event.open(2)
    question = await server.slash(event.members[0], "resign", server.channel.threads[0], what="single")
    await server.click(event.members[0], "Forfeit", question.response)
    assert (await event.stored()).fixtures[0].winner == 2


async def test_withdrawing_loses_the_present_match_and_gives_walkovers(server, event):
    await event.open(4)
    await event.win(1, 4)
    await server.until_both_have_played(event.thread((await event.live())[2, 3]))
    assert "only for someone who has joined" in private(await server.click(server.white, "Withdraw…", event.message))
    for member in (event.members[0], event.members[1]):
        question = await server.click(member, "Withdraw…", event.message)
        await server.click(member, "Withdraw", question.response)
    assert await event.champion() == "Player 3"
    assert "Withdrawn: Player 1, Player 2" in text(event.message)


async def test_a_forgotten_member_is_withdrawn_and_unnamed(server, event):
    await event.open(2)
    await server.until_both_have_played(server.channel.threads[0])
    await server.click(event.members[0], "Forget me", (await server.slash(event.members[0], "forget-me")).response)
    assert await event.champion() == "Player 2"
    assert "Player 2 beat Former member" in event.message.attachments[0].description


async def test_a_match_paused_for_14_days_goes_to_the_leader(server, event):
    await event.open(2, length=5)
    thread = server.channel.threads[0]
    await server.until_both_have_played(thread)
    await server.arrange(channel=thread, score=ByColor(0, 1))
    await server.bot.get_channel(thread.id).delete()
    await server.wait(0)
    assert "Paused" in text(event.message)
    await server.wait(14 * DAY)
    assert await event.champion() == "Player 2"


async def test_without_threads_one_match_uses_the_channel_and_the_other_can_be_resumed(server, event):
    server.fail("POST", "/channels/*/threads", 403, 50013, times=None)
    await event.open(4)
    [waiting] = [each for each in (await event.live()).values() if each.pause]
    assert await server.record()
    assert f"match {waiting.id}" in text(event.message)
    await server.wait(60)
    [call] = [text(each) for each in server.public() if "cannot open a thread" in text(each)]
    assert all(f"<@{each.user_id}>" in call for each in waiting.players.both)
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.actor(waiting), "resume", elsewhere)
    assert (await server.record(elsewhere)).clock.deadline


@pytest.mark.parametrize(("ruling", "then"), [("wins the match", {(1, 4)}), ("is removed", set())])
async def test_a_replay_waits_until_its_players_are_free(server, event, ruling, then):
    await event.open(4, format="round robin")
    voided = (await event.live())[1, 4]
    await event.win(1, 4)
    await event.win(2, 3)
    await server.slash(server.admin, "admin void", match=voided.id)
    assert set(await event.live()) == {(1, 3), (2, 4)}
    await server.slash(server.admin, "tournament rule", member=event.members[0], ruling=ruling)
    assert set(await event.live()) == {(2, 4)}
    await event.win(2, 4)
    assert {pair for pair in await event.live() if 1 in pair} == then


async def test_a_no_show_after_the_first_play_is_told_that_they_are_withdrawn(server, event):
    await event.open(3, format="round robin")
    thread = server.channel.threads[0]
    await server.type_turn(thread)
    await event.time_out()
    assert "**Player 3** did not appear and is withdrawn" in text(server.latest(thread))


async def test_names_that_begin_alike_get_a_key(server, event):
    await event.open(3, name="WW Grandmaster of Wolverhampton {}")
    assert "[C] WW Grandmaster of Wolverhampton 3" in text(event.message)


async def test_a_name_that_automod_blocks_does_not_freeze_the_standing_message(server, event, monkeypatch):
    server.automod(monkeypatch, "Player 2")
    await event.open(2)
    await event.win(2, 1)
    assert f"Winner: **{event.members[1].mention}**" in text(event.message)


@pytest.mark.both_databases
async def test_an_admins_abort_replays_the_match_and_a_ruling_decides_it(server, event):
    await event.open(2)
    await server.slash(server.admin, "admin abort", match=1)
    assert (await event.live())[1, 2].id == 2
    assert "will be made again" in text(server.latest(server.channel.threads[0]))
    await server.until_both_have_played(server.channel.threads[1])
    await server.slash(server.admin, "tournament rule", member=event.members[1], ruling="wins the match")
    assert await event.champion() == "Player 2"
    assert not await event.live()
    assert "it goes to 🔴 **Player 2**" in text(server.latest(server.channel.threads[1]))
    assert "Winner" in private(await server.slash(server.white, "tournament show"))


async def test_cancelling_calls_off_matches_in_progress_and_keeps_results(server, event):
    await event.open(4)
    await event.win(1, 4)
    question = await server.slash(server.admin, "tournament cancel")
    await server.click(server.admin, "Cancel the tournament", question.response)
    assert not await event.live()
    assert "Cancelled" in text(event.message)
    assert "**Player 1** · 1510" in text((await server.slash(server.white, "leaderboard")).response)


async def test_a_deleted_standing_message_is_posted_again_and_can_be_moved(server, event):
    await event.open(4)
    server.env.backend.delete_message(server.channel.id, event.message.id)
    await event.win(1, 4)
    assert "Club knockout" in text(server.latest())
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.admin, "tournament show", elsewhere, move_here=True)
    assert f"moved to {elsewhere.mention}" in text(server.latest())
    await event.win(2, 3)
    assert (await matches.load(server.db, 3)).channel_id == elsewhere.threads[0].id


async def test_the_largest_field_of_awkward_names_fits_one_message(server, event):
    await event.open(64, name="名" + "*" * 28 + "{}", start=False)
    assert "is full" in private(await server.click(server.white, "Join", event.message))
    server.fail("POST", "/channels/*/threads", 403, 50013, times=None)
    await server.click(server.admin, "Start", event.message)
    assert "[f] 名" in text(event.message)
