"""The taps and the uploads that a checker decision takes, through the real process on a loopback Discord.

Two members play whole one-point matches by buttons, with fixed dice: once by default, and once after both have sent
`/preferences confirm:False`. Every other match is unrated, where Hint and IDs leave less room. Each play is the
computer's at the expert level, which searches one ply and so keeps the run short. The member takes the fewest taps
to it among the controls on show. A menu costs two.

A decision is a roll with more than one legal play: the bot makes the others itself. Taps include Confirm. Uploads are
all the files that the matches sent, with first, forced and closing boards, over the number of decisions. One-point
matches have no cube, so no tap or board for Roll or Double is in these figures.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from bot.coach.coach import Coach
from bot.model.levels import Level
from bot.model.terms import Terms
from bot.store.database import Reader
from bot.store.tables import matches
from engine import Position
from engine.actions import Move
from engine.match import Match
from engine.rules import apply
from harness.hosting import connected, errors_in, eventually, stored
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.seeding import begin_match
from harness.table import Table, answered
from harness.tapping import tap_out

MATCHES = 12
_FEWEST_DECISIONS = 500
_MOST_BUTTONS = 22

Chooser = Callable[[Match], Awaitable[Position]]


def run(report: Report) -> None:
    if reason := Coach().unavailable:
        print(f"  Taps are not measured. {reason}")
        report.missed.append("taps")
    else:
        asyncio.run(_measure(report))


async def _measure(report: Report) -> None:
    coach, known = Coach(), dict[Match, Position]()

    async def best(state: Match) -> Position:
        """Remembered, since both runs play the same games."""
        if state not in known:
            known[state] = await _best_play(coach, state)
        return known[state]

    try:
        for name, confirms, most_taps, most_uploads in (
            ("by default", True, 2.7, 3),
            ("without Confirm", False, 1.7, 2),
        ):
            with TemporaryDirectory() as folder:
                taps, discord = await _play_matches(Path(folder), best, confirms=confirms)
            uploads = sum(len(call.files) for call in discord.requests)
            shown = (message for channel in discord.channels.values() for message in channel.history)
            buttons = max(sum(len(row.get("components", ())) for row in message.components) for message in shown)
            report.at_least(f"{name}, decisions in {MATCHES} matches", len(taps), _FEWEST_DECISIONS)
            report.at_most(f"{name}, taps for a decision", sum(taps) / len(taps), most_taps)
            report.at_most(f"{name}, uploads for a decision", uploads / len(taps), most_uploads)
            report.at_most(f"{name}, most buttons on a board", buttons, _MOST_BUTTONS)
    finally:
        await coach.close()


async def _best_play(coach: Coach, state: Match) -> Position:
    """Where it leaves the checkers. Ranking is far slower, so it serves only where the computer would resign."""
    action = await coach.decide(state, state.on_roll, Level.EXPERT, member=0)
    if isinstance(action, Move):
        return apply(state, action).seen_by(state.on_roll)
    assert state.dice
    ranked = await coach.rank_plays(state.position, state.dice, state.stakes, state.on_roll, member=0)
    return ranked[0].play.result


async def _play_matches(folder: Path, choose: Chooser, *, confirms: bool) -> tuple[list[int], Discord]:
    """Each decision's taps, and the Discord that saw them."""
    async with Discord(deadline_seconds=PATIENCE_SECONDS).serving() as discord, stored(folder) as db:
        guild_id = discord.add_guild()
        tables = [Table(discord, guild_id, random.Random(number)) for number in range(MATCHES)]
        if not confirms:
            await _do_without_confirm(discord, folder, tables)
        # While the bot is stopped: `/challenge` would draw dice that no run could repeat.
        for number, table in enumerate(tables):
            await begin_match(db, table.channel, table.users, Terms(rated=number % 2 == 0), dice_seed=number)
        async with connected(discord, folder, BACKGAMMON_BACKGROUND_ANALYSIS="off") as bot:
            played = await asyncio.gather(*(_play_match(table, db, choose, confirms=confirms) for table in tables))
        if problems := errors_in(bot.output) + discord.faults:
            raise RuntimeError(f"the bot failed: {problems[:5]}")
    return [count for taps in played for count in taps], discord


async def _do_without_confirm(discord: Discord, folder: Path, tables: list[Table]) -> None:
    async with connected(discord, folder):
        for table in tables:
            for user in table.users.both:
                await answered(await discord.command(user, table.channel, "preferences", confirm=False))
    discord.requests.clear()  # The previews of a member's board belong to no match.


async def _play_match(table: Table, db: Reader, choose: Chooser, *, confirms: bool) -> list[int]:
    async def has_board() -> bool:
        return bool(table.board)

    taps = []
    await eventually(has_board)
    while not table.finished:
        record = await matches.live_in(db, table.channel.id)
        assert record
        sent = await tap_out(table, await choose(record.state), confirms=confirms)
        assert sent[-1].interaction.succeeded, sent[-1].interaction.refusal
        taps.append(sum(each.choice.taps for each in sent))
        await table.ready()
    await table.tidy()  # Taking the last buttons off might upload a picture.
    return taps
