"""How long the computer takes to reply to one member, while another asks for all that the limits allow."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.reading.kinds import KINDS
from benchmarks.reading.visit import last_word
from benchmarks.report import Report
from bot.club.limits import HEAVY_COMMANDS_A_MINUTE, LIVE_MATCHES
from bot.coach.coach import Coach
from harness.hosting import connected, errors_in
from harness.loopback.payloads import Channel, Message, User
from harness.loopback.server import Discord
from harness.table import Table

_SECONDS = 30
_THINK_SECONDS = 0.25
_STRANGERS = 10
_LEVEL = "world-class"
_MOST_BLOTS = "XGID=-aAaAaAaAaAaAaAaAaAAAAAAA-:0:0:1:11:0:0:0:{}:10"
_WIDEST_IN_FULL = "XGID=-Eaaa-aAAaaaaAAaAAA-aAAeA-:0:0:1:21:0:0:0:{}:10"
"""The slowest to search of 35 random positions full of blots."""

_Demand = Callable[[Discord, User, Channel], Coroutine[None, None, None]]


def run(report: Report) -> None:
    if reason := Coach().unavailable:
        print(f"  skipped: {reason}")
        return
    demands: dict[str, _Demand] = {
        "nothing": _nothing,
        "positions with the most blots": partial(_positions, _MOST_BLOTS),
        "wide positions that are still searched in full": partial(_positions, _WIDEST_IN_FULL),
        "the longest file": partial(_files, KINDS["the most turns, after mistakes among blots"](1)),
        "the file that is slowest to read": partial(_files, KINDS[".bgf, floats"](1)),
        f"{LIVE_MATCHES} matches against the computer, with no pause": _matches,
        f"wide positions from {_STRANGERS} strangers, each in a private chat": _strangers,
    }
    for name, demand in demands.items():
        with TemporaryDirectory() as folder:
            waits = asyncio.run(_waits(Path(folder), demand))
        report.figure(f"{name}, median of {len(waits)} replies", median(waits), "s")
        report.at_most(f"{name}, slowest reply", max(waits), 2, "s")


async def _waits(folder: Path, demand: _Demand) -> list[float]:
    """From each of a member's actions until the computer's first board. The bot has just started, with no worker.

    Later boards are left out: when the member cannot move, they come as fast as Discord's limits allow.
    """
    waits: list[float] = []
    shown_at: dict[int, float] = {}

    def see(message: Message) -> None:
        shown_at.setdefault(message.id, time.perf_counter())

    async with Discord(validates=False).serving() as discord:
        table = Table(discord, discord.add_guild(), random.Random(0), level=_LEVEL)
        table.channel.watchers.append(see)
        channel = discord.add_channel(discord.add_guild())
        async with connected(discord, folder) as bot:
            demanding = asyncio.create_task(demand(discord, discord.add_user(), channel))
            ends_at = time.perf_counter() + _SECONDS
            while time.perf_counter() < ends_at and not demanding.done():
                await asyncio.sleep(_THINK_SECONDS)
                sent = await table.act()
                assert sent.succeeded, sent.refusal
                await table.ready()
                # The first shows the member's own play.
                answers = [at for at in shown_at.values() if at > sent.sent_at][:2]
                waits.append(max(answers, default=sent.answered_at or 0) - sent.sent_at)
            demanding.cancel()
            with suppress(asyncio.CancelledError):
                await demanding
    if problems := errors_in(bot.output) + discord.faults:
        raise RuntimeError(f"the bot failed: {problems[:5]}")
    return waits


async def _nothing(*_asker: object) -> None:
    await asyncio.Event().wait()


async def _positions(xgid: str, discord: Discord, user: User, channel: Channel) -> None:
    """A minute's worth at once, each at another score so that none is remembered."""

    async def analyse(length: int) -> None:
        shown = await last_word(await discord.command(user, channel, "position", id=xgid.format(length)))
        answer = await last_word(await discord.click(user, shown, shown.controls[0]))
        assert answer.routed_to("view-position"), answer.text

    await asyncio.gather(*map(analyse, range(25, 25 - HEAVY_COMMANDS_A_MINUTE // 2, -1)))
    await _nothing()


async def _strangers(discord: Discord, *_asker: object) -> None:
    users = [discord.add_installer() for _ in range(_STRANGERS)]
    chats = [discord.add_private_chat(each, discord.add_user()) for each in users]
    await asyncio.gather(*map(partial(_positions, _WIDEST_IN_FULL, discord), users, chats))


async def _files(content: bytes, discord: Discord, user: User, channel: Channel) -> None:
    while True:
        await last_word(await discord.upload(user, channel, "review", content))
        await asyncio.sleep(_THINK_SECONDS)


async def _matches(discord: Discord, user: User, channel: Channel) -> None:
    async def play(table: Table) -> None:
        while True:
            if (await table.act()).refusal:
                await asyncio.sleep(1)

    tables = [
        Table(discord, channel.guild_id, random.Random(number), users=(user, user), level=_LEVEL, length=25)
        for number in range(LIVE_MATCHES)
    ]
    await asyncio.gather(*map(play, tables))
