"""Matches outside the bot's servers, where it can only answer. White has installed the app, and Red nothing."""

import asyncio
import random
import signal

import pytest

from bot.store.tables import matches
from harness.audit import audit
from harness.boards import decision_of, turn_controls
from harness.loopback.faults import Hang, ServerError
from harness.loopback.installs import SERVER_INSTALL, installs_of
from harness.table import Table, answered


@pytest.fixture
def table(discord):
    users = discord.add_installer(), discord.add_user()
    return Table(discord, discord.add_private_chat(*users), random.Random(1), users=users, typing=0)


async def about_to_confirm(table):
    """The board, once Red has tapped out a play on it."""
    await table.start()
    while not (table.board.routed_to("confirm") and table.mover == table.users.red):
        await table.act()
        await table.ready()
    return table.board


async def assert_mended_by(stage, table, board):
    """Red presses a button of that board, whose play is made and whose successor is owed."""
    owed = await matches.get(stage.db, 1)
    assert owed.posted_seq == decision_of(board)[1] < owed.seq
    assert table.channel.messages[-1].id == board.id
    await answered(await stage.discord.click(table.users.red, board, turn_controls(board)[-1]))
    await stage.until(lambda: decision_of(table.channel.messages[-1]) == (owed.id, owed.seq))
    assert (await table.act()).succeeded
    await table.ready()
    await table.tidy()
    assert await stage.bot.stop(signal.SIGTERM) == 0
    assert await audit(stage.db, stage.discord, [table]) == {}


@pytest.mark.slow
async def test_two_friends_play_a_whole_match_with_no_request_to_their_channel(stage, table):
    async with stage.running():
        await table.play_match()
        await table.tidy()
        assert await stage.bot.stop(signal.SIGTERM) == 0
        assert await audit(stage.db, stage.discord, [table]) == {}
    assert not [call for call in stage.discord.requests if call.path.startswith("/channels")]


@pytest.mark.slow
async def test_after_a_kill_between_a_move_and_its_board_an_earlier_button_brings_the_board(stage, table):
    async with stage.running():
        board = await about_to_confirm(table)
        rule = stage.weather.add("POST", "/webhooks/*", Hang())
        confirming = asyncio.create_task(table.act())
        await stage.bot.until(rule.struck)
        await stage.bot.stop(signal.SIGKILL)
        stage.discord.stop_expecting_answers()
        await confirming
    async with stage.running():
        await assert_mended_by(stage, table, board)


async def test_after_a_failed_follow_up_an_earlier_button_brings_the_board(stage, table):
    async with stage.running():
        board = await about_to_confirm(table)
        rule = stage.weather.add("POST", "/webhooks/*", ServerError(), times=None, when=lambda call: call.files)
        await table.act()
        stage.weather.remove(rule)
        await assert_mended_by(stage, table, board)


async def test_with_user_installs_off_every_command_is_registered_for_servers_and_the_log_says_why(stage):
    discord = stage.discord

    async def registered():
        discord.synced.clear()
        async with stage.running():
            await stage.bot.until(discord.synced)
        return {each["name"]: installs_of(each) for each in discord.commands}

    usual = await registered()
    assert "User Install" not in stage.bot.output
    discord.installs.allows_users = False
    assert await registered() == {name: {SERVER_INSTALL} for name in usual}
    assert "User Install" in stage.bot.output
