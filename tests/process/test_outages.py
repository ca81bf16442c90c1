"""No outage, rate limit or slow request decides a match or holds up another."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

import pytest

from bot.club.play import challenges, offers
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store.tables import matches
from harness.boards import decision_of
from harness.hosting import eventually, launched, stored
from harness.loopback.faults import Hang, ServerError, TooMany
from harness.loopback.limits import Limit
from harness.loopback.payloads import Message
from harness.process import PATIENCE_SECONDS
from harness.seeding import club_of, seed_match
from harness.table import answered


def live_boards(channel):
    return [each for each in channel.messages if decision_of(each)]


@asynccontextmanager
async def knockout(stage, size, **options):
    hall, users = stage.discord.add_channel(stage.guild_id), [stage.discord.add_user() for _ in range(size)]
    async with stage.running(**options):
        overview = (await answered(await stage.discord.command(users[0], hall, "tournament create"))).answer
        for user in users:
            await stage.discord.click(user, overview, overview.routed_to("join")[0])
        await stage.until(lambda: f"Signed up ({size})" in hall.messages[0].text)
        await stage.discord.command(users[0], hall, "tournament start")
        yield hall


def threads_with_boards(stage):
    return [each for each in stage.discord.channels.values() if each.parent and live_boards(each)]


@pytest.mark.slow
async def test_a_knockout_of_64_gets_its_32_threads(stage):
    async with knockout(stage, 64):
        await stage.until(lambda: len(threads_with_boards(stage)) == 32)
        assert sum(bool(each.parent) for each in stage.discord.channels.values()) == 32
    assert not [call for call in stage.discord.requests if call.status == 429]


@pytest.mark.slow
async def test_past_the_limit_on_threads_matches_wait_their_turn_and_their_players_are_told(stage):
    stage.discord.limits.threads = Limit(2, 5)
    async with knockout(stage, 8, request_seconds=2) as hall:
        await stage.until(lambda: len(threads_with_boards(stage)) == 4)
        notices = [each for each in hall.messages if "when Discord allows another thread" in each.text]
        assert len({user for each in notices for user in each.pings}) == 4
        assert sum(bool(each.parent) for each in stage.discord.channels.values()) == 4


@pytest.mark.parametrize("is_tapping", [True, False])
@pytest.mark.slow
async def test_time_is_given_back_while_requests_fail_and_the_gateway_stays_up(stage, is_tapping):
    table = stage.table(clock="live", typing=0)
    async with stage.running():
        await table.start()
        await eventually(lambda: stage.db.value("SELECT deadline FROM matches"))
        board = table.board
        # As short as Discord's own, or the taps would be answered after the outage and need no new board.
        stage.discord.deadline_seconds = 3
        with stage.weather.outage():
            await stage.execute("UPDATE matches SET deadline = ?, remind_at = NULL", time.time() + 3)
            for _ in range(4):
                if is_tapping:
                    await stage.discord.click(table.mover, board, board.routed_to("step")[0])
                await asyncio.sleep(1)
            record = await matches.get(stage.db, 1)
            assert not record.state.is_over
            assert record.pause or record.clock.deadline > time.time()
        if is_tapping:
            await stage.until(lambda: [each.id > board.id for each in live_boards(table.channel)] == [True])
            stage.discord.deadline_seconds = PATIENCE_SECONDS
            assert (await table.act()).succeeded


async def test_a_rate_limit_on_an_old_boards_edit_does_not_hold_up_the_next(stage):
    table = stage.table(typing=1)
    async with stage.running():
        await table.start()
        first = table.board
        stage.weather.add("PATCH", f"*/messages/{first.id}", TooMany(3600), times=None)
        for _ in range(3):
            assert (await table.act()).succeeded
        assert first.id in [each.id for each in live_boards(table.channel)]
        assert decision_of(table.board) > decision_of(first)


async def test_a_global_rate_limit_does_not_stop_the_bot_for_good(stage):
    table = stage.table(thread=True)
    stage.weather.add("POST", "*/threads", TooMany(1, is_global=True))
    async with stage.running():
        await table.start()
        assert table.board.channel.parent is table.channel


async def test_a_request_that_is_never_answered_is_given_up(stage):
    table = stage.table(typing=1)
    async with stage.running(request_seconds=2):
        await table.start()
        before = decision_of(table.board)
        stage.weather.add("POST", "/interactions/*", Hang())
        sending = asyncio.create_task(table.act())
        await stage.until(lambda: table.board and decision_of(table.board) > before)
        sending.cancel()


async def test_a_login_that_fails_for_an_outage_does_not_count_as_a_crash(stage):
    with stage.weather.outage():
        async with launched(stage.discord, stage.folder) as bot:
            assert await bot.exit_status() == 1
    assert "Cannot reach Discord" in bot.output
    assert (stage.folder / "club.db.starts").read_text() == ""


@pytest.mark.slow
async def test_a_crowd_of_expired_challenges_is_closed_without_meeting_a_rate_limit(stage):
    channels = [stage.discord.add_channel(stage.guild_id) for _ in range(80)]
    async with stored(stage.folder) as db:
        for number, channel in enumerate(channels, 1):
            member, venue = Member(Server(stage.guild_id), number, "Ann"), Venue(Server(stage.guild_id), channel.id)
            issued = await challenges.issue(club_of(db), venue, member, None, Terms(), thread=False)
            row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Accept", "custom_id": "dismiss"}]}
            stage.discord.keep(offer := Message(stage.discord.next_id(), channel, "An offer", components=[row]))
            await offers.shown(club_of(db), issued.challenge.id, offer.id)
        async with db.transaction() as tx:
            await tx.execute("UPDATE challenges SET expires_at = 1")
    stage.weather.add("PATCH", "/channels/*", ServerError(503), times=5)
    async with stage.running():
        await stage.until(lambda: not any(each.messages[-1].controls for each in channels))
    assert not [call for call in stage.discord.requests if call.status == 429]


async def test_overdue_matches_that_cannot_be_judged_hold_up_no_other(stage):
    tables, rng = [stage.table() for _ in range(23)], random.Random(1)
    async with stored(stage.folder) as db:
        for table in tables:
            await seed_match(db, table.channel, table.users, rng, plays=2)
        async with db.transaction() as tx:
            await tx.execute("UPDATE matches SET posted_seq = seq, deadline = 1")
            await tx.execute("UPDATE matches SET channel_id = id WHERE id <= 20")
            await tx.execute("UPDATE matches SET snapshot = 'garbled' WHERE id = 21")
            await tx.execute("UPDATE matches SET deadline = ?, remind_at = 1 WHERE id = 23", time.time() + 3600)
    looked_up = stage.weather.add(
        "GET", "/channels/*", ServerError(503), times=None, when=lambda call: not call.channel
    )
    async with stage.running(errors_expected=True):
        await stage.until(lambda: any("ran out of time" in each.text for each in tables[21].channel.messages))
        await stage.until(lambda: any("⏰" in each.text for each in tables[22].channel.messages))
        assert await stage.db.value("SELECT count(*) FROM matches WHERE finished_at IS NOT NULL") == 1
    assert 20 <= len(looked_up.calls) <= 80
