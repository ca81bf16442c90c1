import hashlib
import re

import pytest

from bot.store.tables import log, matches
from engine import Position, dice
from engine.actions import Move, Open, Roll
from engine.color import ByColor
from engine.match import Match, Phase
from engine.rules import apply
from tests.support.club import labels, text


async def whole_log(server):
    record = await matches.get(server.db, 1)
    return record, await log.entries(server.db, record)


@pytest.mark.both_databases
async def test_by_slash_commands_alone(server):
    await server.slash(server.white, "challenge", opponent=server.red)
    await server.slash(server.red, "accept")
    await server.play_out()
    closing = text(server.latest())
    assert "wins the match" in closing
    assert "1500 → **1510** (+10.0)" in closing
    assert "1500 → **1490** (−10.0)" in closing

    record, entries = await whole_log(server)
    state = Match(1)
    for entry in entries:
        state = apply(state, entry.action)
        assert state == entry.state
    assert state == record.state

    plays = sum(isinstance(entry.action, Move) and bool(entry.action.steps) for entry in entries)
    assert sum(bool(message.attachments) for message in server.public()) == plays + 1
    assert [message.id for message in server.public() if labels(message)] == [server.latest().id]


async def test_by_buttons_alone(server):
    """From the opening to the end, past the middle of each game, where the buttons are the same."""
    await server.start(length=3)
    while await server.record():
        for _ in range(15):
            await server.tap()
        await server.skip_to_the_end()
        game = (await server.state()).game
        while (record := await server.record()) and record.state.game == game:
            await server.tap()
    assert "wins the match" in text(server.latest())
    assert [message.id for message in server.public() if labels(message)] == [server.latest().id]


async def test_a_longer_match_with_cube_and_crawford(server):
    white, red = server.white, server.red
    await server.start(length=5)
    await server.slash(white, "move", play="8/5 6/5")
    assert labels(server.latest())[:2] == ["Roll", "Double"]
    await server.slash(red, "double")
    await server.click(white, "Take")
    assert (await server.state()).phase is Phase.PLAY, "Red cannot redouble, so the dice roll themselves"

    await server.arrange((2, 1), (3, 1), phase=Phase.ROLL, position=Position.of({1: 1}, {6: 15}))
    await server.click(white, "Roll")
    game_over, crawford = map(text, server.public()[-2:])
    assert "wins 4 points: a gammon (×2), as **Red** had borne off nothing. The cube was on 2." in game_over
    assert "Game 2 (Crawford: no cube)" in crawford

    await server.slash(white, "move", play="8/5 6/5")
    assert "Crawford game has no cube" in text((await server.slash(red, "double")).response)
    await server.slash(white, "resign", what="single")
    server.rolls[(await server.state()).rolls + 1] = (3, 1)
    await server.slash(red, "accept")
    await server.slash(white, "move", play="8/5 6/5")
    await server.click(red, "Double")
    await server.slash(white, "decline")
    assert (await server.state()).score == ByColor(4, 2)
    await server.finish()
    assert "wins the match" in text(server.latest())


async def test_several_channels_and_servers_at_once(server):
    other_guild = server.env.create_guild("Other")
    elsewhere = other_guild.create_text_channel("play")
    visitors = [other_guild.add_member(member.user) for member in (server.white, server.red)]
    second = server.guild.create_text_channel("second")
    await server.start()
    await server.start(channel=second)
    await server.start(channel=elsewhere, white=visitors[0], red=visitors[1])
    live = [server.channel, second, elsewhere]
    for _ in range(6):
        for channel in live:
            await server.type_turn(channel)
    for channel in live:
        await server.skip_to_the_end(channel)
    while live := [channel for channel in live if await server.record(channel)]:
        for channel in live:
            await server.type_turn(channel)
    here = text((await server.slash(server.white, "leaderboard")).response)
    there = text((await server.slash(visitors[0], "leaderboard", elsewhere)).response)
    assert [sum(map(int, re.findall(r"(\d) W", board))) for board in (here, there)] == [2, 1]


async def test_challenges_matches_and_half_made_plays_survive_a_restart(server):
    server.rolls = {1: (3, 1)}
    await server.slash(server.white, "challenge")
    await server.restart()
    await server.click(server.red, "Accept")
    await server.click(server.white, "8/5")
    await server.restart()
    await server.click(server.white, "6/5")
    await server.click(server.white, "Confirm")
    assert "played 3-1: `17/20 19/20`" in text(server.latest())
    await server.finish()
    assert "wins the match" in text(server.latest())


async def test_the_revealed_seed_was_committed_to_and_gives_every_roll(server):
    server.use_real_dice()
    await server.start()
    start = server.public()[1]
    for _ in range(12):
        await server.type_turn()
    await server.slash(server.red, "resign", what="match")
    assert not re.search(r"\w{64}", text(server.latest()))
    seed = re.search(r"Seed `(\w{64})`", text((await server.click(server.red, "Verify dice")).response))[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() in text(start)
    assert server.public()[1].edited_at is None
    assert not any(seed in text(message) for message in server.public())
    rolled = []
    for entry in (await whole_log(server))[1]:
        rolled += entry.action.rolls if isinstance(entry.action, Open) else []
        rolled += [entry.action.dice] if isinstance(entry.action, Roll) else []
    assert rolled == [dice.roll(bytes.fromhex(seed), start.id, number + 1) for number in range(len(rolled))]
