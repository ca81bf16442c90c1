"""kill -9. `scripts/bench crash` does the same two hundred times."""

import asyncio
import random
import signal

import pytest

from bot.club.play import challenges, matches
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from engine import legal_plays
from engine.actions import ResignMatch
from engine.color import Color
from harness.boards import decision_of
from harness.crashes import crash_repeatedly
from harness.hosting import connected, eventually, stored
from harness.loopback.faults import Slow
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.seeding import club_of, seed_match
from harness.table import Table, answered


@pytest.mark.slow
async def test_kills_at_random_moments_lose_and_repeat_nothing(tmp_path):
    discord = Discord(deadline_seconds=PATIENCE_SECONDS)
    aftermath = await crash_repeatedly(
        tmp_path, seed=1, kills=4, tables=4, longest_life_seconds=1, discord=discord, to_finish=1
    )
    assert aftermath.findings == {}
    assert aftermath.errors == []
    assert len(aftermath.catch_up_seconds) == 1


async def test_what_a_crash_left_unposted_blocks_nobody_and_takes_no_blind_move(discord, tmp_path, monkeypatch):
    guild_id, rng = discord.add_guild(), random.Random(1)
    waiting, playing = Table(discord, guild_id, rng), Table(discord, guild_id, rng)
    async with stored(tmp_path) as db:
        challenger = Member(Server(guild_id), waiting.users.white.id, "Ann")
        venue = Venue(Server(guild_id), waiting.channel.id, None)
        await challenges.issue(club_of(db), venue, challenger, None, Terms(), thread=False)
        record = await seed_match(db, playing.channel, playing.users, rng, plays=2)
        # The sweep would post the board first, but leaves alone a server that Discord calls unavailable.
        discord.gateway.unavailable.add(guild_id)
        async with connected(discord, tmp_path) as bot:
            await waiting.start()

            # A member who sends an unanswered /move again may find that it fits a roll which they have not seen.
            state = record.state
            play = str(legal_plays(state.position, state.dice)[0])
            blind = await discord.command(playing.users[state.on_roll], playing.channel, "move", play=play)
            assert "not played" in (await answered(blind)).refusal
            await eventually(lambda: asyncio.sleep(0, playing.board))
            assert decision_of(playing.board) == (record.id, record.seq)

            # The same, if the board is posted while the command is on its way.
            with monkeypatch.context() as patch:
                patch.setattr(discord, "next_id", lambda: playing.board.id - 1)
                overtaken = await discord.command(playing.mover, playing.channel, "move", play=play)
            assert "not played" in (await answered(overtaken)).refusal
            assert (await playing.act()).succeeded
            assert await bot.stop(signal.SIGTERM) == 0


async def lost_to_a_crash(stage, table, cause):
    """Kills the bot once a board has reached the channel, and before its answer is back."""
    before = table.board
    rule = stage.weather.add("POST", "*", Slow(PATIENCE_SECONDS, effect_first=True), when=lambda call: call.files)
    await cause()
    await stage.until(lambda: rule.calls and table.board not in (None, before))
    await stage.bot.stop(signal.SIGKILL)
    stage.discord.stop_expecting_answers()


async def started(stage):
    table = stage.table()
    await table.start()
    await eventually(lambda: stage.db.value("SELECT board_id FROM matches"))
    return table


@pytest.mark.slow
async def test_a_board_that_was_asked_for_again_as_the_bot_died_is_not_left_with_buttons(stage):
    async with stage.running():
        table = await started(stage)
        await lost_to_a_crash(stage, table, lambda: stage.discord.command(table.mover, table.channel, "board"))
    async with stage.running():
        await stage.until(lambda: sum(bool(decision_of(each)) for each in table.channel.messages) == 1)


@pytest.mark.slow
async def test_a_board_that_is_found_after_a_crash_and_already_outdated_loses_its_buttons_at_once(stage):
    async with stage.running():
        table = await started(stage)
        await lost_to_a_crash(stage, table, table.act)
        record = await matches.load(stage.db, 1)
        async with stage.db.transaction() as tx:
            await matches.advance(tx, club_of(stage.db), record, ResignMatch(Color.RED))
            # No later look in the channel will do it: in a busy one, the board is out of sight by then.
            await tx.execute(
                "CREATE TRIGGER unseen AFTER UPDATE OF inspect_at ON matches "
                "BEGIN UPDATE matches SET inspect_at = NULL; END"
            )
    async with stage.running():
        await stage.until(lambda: table.finished and not any(map(decision_of, table.channel.messages)))


@pytest.mark.slow
async def test_an_import_that_is_killed_half_way_leaves_nothing(stage):
    discord, size = stage.discord, 20_000
    channel, user = discord.add_channel(stage.guild_id), discord.add_user()
    file = "Date,Winner,Loser\n" + "2024-11-02,Ann,Bo\n" * size
    async with stage.running():
        asked = await discord.upload(user, channel, "admin import", file.encode())
        preview = await stage.until(lambda: next((each for each in asked.messages if each.controls), None))
        await asyncio.sleep(0.8)  # Or it would be taken for a double tap.
        await answered(await discord.click(user, preview, preview.controls[0]))
        await eventually(lambda: stage.db.value("SELECT count(*) FROM matches"))
        await stage.bot.stop(signal.SIGKILL)
        assert 0 < await stage.db.value("SELECT count(*) FROM matches") < size

    async def is_empty():
        return not await stage.db.rows("SELECT id FROM imports UNION ALL SELECT id FROM players")

    async with stage.running():
        await eventually(is_empty)
        assert not await stage.db.value("SELECT count(*) FROM matches")
