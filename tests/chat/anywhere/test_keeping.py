"""How long the data of DMs and private chats is kept, and what a host can turn off."""

import logging

import pytest

from tests.support.chats import chats_of, dm_with_bot
from tests.support.club import answer, private, text

DAY = 86400


async def rows_naming(server, member):
    return await server.db.value("SELECT count(*) FROM players WHERE user_id = ?", member.id)


async def forget(chat, member):
    await chat.click(member, "Forget me", answer(await chat.slash(member, "forget-me")))


@pytest.mark.both_databases
async def test_forgetting_erases_their_dm_and_leaves_a_friend_the_score(server, dm, chat, pair):
    await dm.slash(server.white, "preferences", high_contrast=True, turn_alerts=True)
    await dm.slash(server.white, "practice")
    await pair.start()
    await pair.turn()
    await pair.turn()
    await forget(dm, server.white)
    assert (await rows_naming(server, server.white), await server.tables_holding(-dm.id)) == (0, [])
    await chat.click(server.red, "Show the board", pair.offer)
    assert "**Red** leads 1–0" in text(chat.latest())
    asked = answer(await chat.click(server.red, "Your data…", chat.public()[1]))
    await chat.click(server.red, "Forget me", asked)
    assert await server.tables_holding(-chat.id) == []


@pytest.mark.both_databases
async def test_a_chat_is_erased_a_year_after_its_last_use_and_a_person_with_their_last_home(server, chat, pair):
    await server.slash(server.white, "practice")
    for member in (server.white, server.red):
        await dm_with_bot(server, member).slash(member, "preferences", high_contrast=True)
    await (await pair.start()).finish()
    await server.wait(365 * DAY - 1)
    assert "matches" in await server.tables_holding(-chat.id)
    assert "challenges" not in await server.tables_holding(-chat.id)
    await server.wait(1)
    assert (await server.tables_holding(-chat.id), await rows_naming(server, server.red)) == ([], 0)
    assert "High contrast: **on**" in private(await server.slash(server.white, "preferences"))


async def test_with_user_installs_off_the_servers_commands_are_registered_and_the_log_says_how(
    server, dm, chat, caplog
):
    chats_of(server).allows_user_installs = False
    with caplog.at_level(logging.WARNING):
        await server.restart()
    assert "tick User Install" in caplog.text
    assert ("learn" in dm.offered(), chat.offered()) == (True, [])
    assert "Nobody has" in text(answer(await server.slash(server.white, "leaderboard")))


async def test_a_host_can_serve_servers_alone(server, dm, chat, pair):
    await pair.start()
    await server.restart(play_anywhere=False)
    assert dm.offered() == chat.offered() == []
    assert "only the servers" in private(await pair.tap())
    await chat.click(server.red, "Forget me", answer(await chat.click(server.red, "Your data…", chat.public()[1])))
    assert not await rows_naming(server, server.red)
    assert "turned direct messages off" in private(await server.slash(server.white, "preferences", turn_alerts=True))
    await server.start()
    assert await server.record()
