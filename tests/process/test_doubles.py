"""A request that takes effect and is not answered properly leaves one of whatever it asked for."""

import pytest

from bot.store.tables import matches
from harness.boards import decision_of
from harness.hosting import eventually
from harness.loopback.faults import Drop, Hang, ServerError, Slow, TooMany

LOST_ANSWERS = [ServerError(502, effect_first=True), Drop(effect_first=True)]
BOUND_SECONDS = 2
LATE = Slow(BOUND_SECONDS + 1)


def kinds_of(stage):
    shown = [each for channel in stage.discord.channels.values() for each in channel.messages]
    history = [each for channel in stage.discord.channels.values() for each in channel.history]
    offered = {each.id for each in history if each.routed_to("accept-challenge")}
    return {
        "offers": [each.id for each in shown if each.id in offered],
        "starts": [each.id for each in shown if "SHA-256" in each.text],
        "boards": [each.id for each in shown if each.files],
        "live": [each.id for each in shown if decision_of(each)],
        "threads": [each.id for each in stage.discord.channels.values() if each.parent],
    }


@pytest.mark.parametrize("fault", LOST_ANSWERS, ids=["502", "dropped"])
@pytest.mark.parametrize("thread", [False, True])
async def test_every_post_is_made_once_though_its_first_answer_is_lost(stage, fault, thread):
    table, tried = stage.table(typing=1, thread=thread), set()

    def is_first_try(call):
        key = call.route, call.message.text
        return key not in tried and not tried.add(key)

    stage.weather.add("POST", "*", fault, times=None, when=is_first_try)
    async with stage.running():
        await table.start()
        assert (moved := await table.act()).succeeded, moved.refusal
        await table.ready()
        await stage.until(lambda: len(kinds_of(stage)["live"]) == 1)
        record, found = await matches.get(stage.db, 1), kinds_of(stage)
    assert found["starts"] == [record.salt]
    assert [len(found[kind]) for kind in ("offers", "boards", "threads")] == [1, 2, thread]


@pytest.mark.slow
async def test_a_post_that_turns_up_after_it_was_given_up_is_removed_or_loses_its_buttons(stage):
    table = stage.table()
    stage.weather.add("POST", "/webhooks/*", LATE, when=lambda call: "SHA-256" in call.message.text)
    stage.weather.add("POST", "/webhooks/*", LATE, when=lambda call: call.files)
    async with stage.running(request_seconds=BOUND_SECONDS):
        await table.act()
        # An Accept that beats this record is answered with the start message itself, and not by a follow-up.
        await eventually(lambda: stage.db.value("SELECT message_id FROM challenges"))
        await table.start()
        await stage.until(lambda: len(kinds_of(stage)["boards"]) == 2)
        await stage.until(lambda: [len(kinds_of(stage)[kind]) for kind in ("starts", "live")] == [1, 1])
        record = await matches.get(stage.db, 1)
    assert (kinds_of(stage)["starts"], kinds_of(stage)["live"]) == ([record.salt], [record.board_id])


@pytest.mark.slow
async def test_a_thread_that_turns_up_late_is_archived_despite_a_restart_and_a_failure(stage):
    table, channels = stage.table(thread=True), stage.discord.channels
    # After the bot's second try, and before it has stopped looking out for the first.
    stage.weather.add("POST", "/channels/*/threads", Slow(BOUND_SECONDS + 2.3))
    stage.weather.add("PATCH", "/channels/*", TooMany(3), when=lambda call: "archived" in call.payload)
    async with stage.running(request_seconds=BOUND_SECONDS):
        await table.act()
        await table.act()
        used = await eventually(lambda: stage.db.value("SELECT channel_id FROM matches"))
        await stage.until(lambda: len(kinds_of(stage)["threads"]) == 2 and table.board)
    async with stage.running():
        await stage.until(
            lambda: [key for key in kinds_of(stage)["threads"] if not channels[key].is_archived] == [used]
        )


async def test_a_board_that_comes_as_text_is_made_once_though_its_answer_is_lost(stage):
    table = stage.table()
    stage.discord.uploads_limited.add(stage.guild_id)
    async with stage.running():
        await table.start()
        # The reminder finds the token's answer lost, and has only the channel's history to go by.
        lost = stage.weather.add(
            "POST", "/webhooks/*", Drop(effect_first=True), when=lambda call: "⏰" in call.message.text
        )
        await eventually(lambda: stage.db.value("SELECT 1 FROM matches WHERE board_id = ?", table.board.id))
        await stage.execute("UPDATE matches SET remind_at = 1")
        await stage.until(lambda: lost.calls and "⏰" in table.board.text)
        await eventually(lambda: stage.db.value("SELECT 1 FROM matches WHERE board_id = ?", table.board.id))
    assert sum("⏰" in each.text for each in table.channel.history if not each.is_edited) == 1
    assert [call.status for call in stage.discord.requests if call.files] == [403]


@pytest.mark.slow
async def test_a_tap_that_fails_after_its_match_has_ended_brings_no_second_closing_message(stage):
    table = stage.table()
    async with stage.running(request_seconds=BOUND_SECONDS):
        await table.start()
        while len(table.attempts) < 2 or not table.board.routed_to("step"):
            await table.act()
            await table.ready()
        board, player, step = table.board, table.mover, table.board.routed_to("step")[0]
        hung = stage.weather.add("*", "*", Hang(), times=None, when=lambda call: call.interaction in taps)
        taps = [await stage.discord.click(player, board, step, [each["value"] for each in step.get("options", ())[:1]])]
        await stage.bot.until(hung.struck)
        await stage.discord.command(player, table.channel, "resign", what="match")
        await stage.until(lambda: table.finished)
        # The bot notes this once it has done all that it does about the tap.
        await eventually(lambda: stage.db.value("SELECT inspect_at FROM matches"))
    assert len({each.id for each in table.channel.history if each.routed_to("rematch")}) == 1
