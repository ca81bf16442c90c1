"""The course of a storm: spells of faults with a blow after each, then calm, and then the audit."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Coroutine
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from discord import Locale

from bot.language.spoken import code_for
from bot.model.terms import Terms
from bot.store.database import Database
from engine.color import ByColor
from harness.audit import audit, every_match, kinds, play, shown
from harness.audit.places import is_outside
from harness.hosting import stored
from harness.loopback.faults import Fault, TooMany, every_fault
from harness.loopback.interactions import Option
from harness.loopback.payloads import BOT_DM, NO_GUILD, Channel, User
from harness.loopback.server import Discord
from harness.seeding import arrange_match
from harness.storm import bracket, clocks, leftovers, posts
from harness.storm.crowd import Crowd, Habits
from harness.storm.friends import Friends, circle
from harness.storm.host import Host
from harness.storm.plan import Plan
from harness.storm.recovery import Recovery, recover
from harness.storm.waiting import comes_true, within

STUCK = "matches or tournaments that never moved again"
ERRORS = "errors logged or payloads refused"
KINDS = (*kinds.KINDS, clocks.CHEATED, bracket.MISDRAWN, *posts.KINDS, *leftovers.KINDS, STUCK, ERRORS)

_TABLES_A_SERVER = 10
_SHARE_OF_THREADS_STRUCK = 6
"""Times the usual share: so few are opened that they would otherwise escape."""
_TABLES: tuple[tuple[float, dict[str, Option]], ...] = (
    (0.0, {"clock": "live"}),
    (1.0, {"clock": "live", "thread": True}),
    (0.5, {"clock": "live", "length": 3}),
    (0.8, {}),
    (0.0, {"thread": True, "length": 3}),
)
"""The share of plays that are typed, and /challenge's options."""


@dataclass
class Outcome:
    findings: dict[str, list[str]]
    """By kind, of KINDS."""
    recoveries: list[Recovery]
    """After each outage, and after the last spell."""
    lost_seconds: list[float]
    """What an outage cost each clock that stayed on one turn throughout."""
    excused_copies: Counter[str]
    """The second copies of posts that are no finding, by their cause, of `posts.CAUSES`."""
    matches: int
    matches_finished: int
    matches_outside: int
    """Of all the matches, those outside the bot's servers."""
    presses_again: int
    """Of an earlier button there, by someone who saw no new board."""
    acknowledged: int
    unanswered: int
    clocks_shortened: int
    kills: int
    failed_starts: int
    requests: int
    struck: int
    """Requests that met a fault or an outage."""
    limited: int
    """Requests that earned a 429. One that the weather forced is no fault of the bot's."""


async def run_storm(folder: Path, plan: Plan) -> Outcome:
    async with Discord(validates=plan.validates).serving() as discord, stored(folder) as db:
        async with asyncio.TaskGroup() as group:
            storm = _Storm(discord, db, Host(discord, folder, plan), plan, group)
            await storm.run()
        return await storm.outcome()


class _Storm:
    def __init__(self, discord: Discord, db: Database, host: Host, plan: Plan, group: asyncio.TaskGroup) -> None:
        self._discord, self._db, self._host, self._plan, self._group = discord, db, host, plan, group
        self._rng = random.Random(plan.seed)
        self._language_rng = random.Random(f"{plan.seed} languages")
        self._tasks: list[asyncio.Task[None]] = []
        self._crowd = Crowd(discord, db, plan, self._start)
        self._friends = [
            Friends(discord, self._crowd, plan, pair, random.Random(f"{plan.seed} {number}"))
            for number, pair in enumerate(pair for _ in range(plan.circles) for pair in circle(discord))
        ]
        self._knockout = Habits(typing=0.7, resigning=5 * plan.resigning)
        self._findings: defaultdict[str, list[str]] = defaultdict(list)
        self._recoveries: list[Recovery] = []
        self._lost_seconds: list[float] = []
        self._idle_id = 0
        """A match in which nobody moves. Elsewhere a move or a pause soon hides what became of a deadline."""
        self._clocks_shortened = 0

    async def run(self) -> None:
        discord, plan = self._discord, self._plan
        guilds = [discord.add_guild() for _ in range(0, plan.tables, _TABLES_A_SERVER)]
        tables = [discord.add_channel(guilds[number // _TABLES_A_SERVER]) for number in range(plan.tables)]
        hall, entrants = discord.add_channel(discord.add_guild()), [discord.add_user() for _ in range(plan.entrants)]
        idlers = ByColor(discord.add_user(), discord.add_user())
        self._idle_id = (await arrange_match(self._db, discord.add_channel(hall.guild_id), idlers, Terms())).id
        discord.limits.threads = plan.threads
        discord.weather.latency_seconds = plan.latency_seconds
        await self._change_languages()
        self._start(self._host.run())
        if await self._host.until_connected() and await within(plan.patience_seconds, discord.synced.wait()):
            self._crowd.watch(hall, self._knockout)
            await within(plan.patience_seconds, self._crowd.sign_up(hall, entrants))
            self._begin_play(tables, hall, entrants[0])
            await self._rage()
            await self._calm()
        await self._host.stop()
        self._crowd.is_leaving = True
        for task in self._tasks:
            task.cancel()

    async def outcome(self) -> Outcome:
        records, requests = await every_match(self._db), self._discord.requests
        findings = self._findings | await audit(self._db, self._discord, [self._crowd])
        problems, excused_copies = await posts.count(self._db, records, self._discord)
        problems += [each async for each in leftovers.doubles(self._db, records, self._discord)]
        problems += [each async for each in bracket.check(self._db, records, self._discord)]
        for kind, text in problems:
            findings[kind].append(text)
        findings[ERRORS] = self._host.errors + self._discord.faults
        # Discord would serve these, but nobody has asked for turn alerts.
        findings[ERRORS] += [
            f"{call.method} {call.route} in the bot's DM"
            for call in requests
            if call.channel and call.channel.context == BOT_DM and not call.bears_token
        ]
        sent = [attempt.interaction for attempt in self._crowd.attempts]
        return Outcome(
            findings={kind: found for kind, found in findings.items() if found},
            recoveries=self._recoveries,
            lost_seconds=self._lost_seconds,
            excused_copies=excused_copies,
            matches=sum(record.id != self._idle_id for record in records),
            matches_finished=sum(record.state.is_over for record in records),
            matches_outside=sum(is_outside(record, self._discord) for record in records),
            presses_again=sum(each.presses_again for each in self._friends),
            acknowledged=sum(each.succeeded for each in sent),
            unanswered=sum(not each.answer for each in sent),
            clocks_shortened=self._clocks_shortened,
            kills=self._host.kills,
            failed_starts=self._host.failed_starts,
            requests=len(requests),
            struck=sum(call.fault is not None for call in requests),
            limited=sum(call.status == 429 and not isinstance(call.fault, TooMany) for call in requests),
        )

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(self._group.create_task(work))

    def _begin_play(self, tables: list[Channel], hall: Channel, organiser: User) -> None:
        self._start(self._crowd.start_tournament(hall, organiser))
        for each in self._friends:
            self._start(each.keep_playing())
        for channel, (typing, terms) in zip(tables, cycle(_TABLES)):
            self._crowd.watch(channel, Habits(typing, self._plan.resigning))
            self._start(
                self._crowd.keep_challenging(channel, self._discord.add_user(), self._discord.add_user(), terms)
            )

    async def _rage(self) -> None:
        for blow in self._plan.blows:
            await self._spell()
            if blow.outage:
                await self._outage(blow.outage, kills=blow.kills)
            elif blow.kills:
                self._host.kill()
        await self._spell()

    async def _spell(self) -> None:
        plan, weather = self._plan, self._discord.weather
        await self._change_languages()
        faults, seed = every_fault(plan.longest_delay_seconds), self._rng.getrandbits(32)
        with (
            weather.mix(faults, seed=seed, share=plan.fault_share),
            weather.mix(faults, seed=seed + 1, share=_SHARE_OF_THREADS_STRUCK * plan.fault_share, path="*/threads"),
        ):
            await self._host.until_connected()
            await asyncio.sleep(plan.spell_seconds * self._rng.uniform(0.75, 1.25))

    async def _change_languages(self) -> None:
        """A spell follows a blow, so what the bot had half posted must be found again in another language."""
        discord, choice = self._discord, self._language_rng.choice
        locales = [each.value for each in Locale if code_for(each.value) or each is Locale.japanese]
        for user in discord.users.values():
            discord.set_user_locale(user, choice(locales))
        for guild_id in sorted({each.guild_id for each in discord.channels.values()} - {NO_GUILD}):
            await discord.set_guild_locale(guild_id, choice(locales))

    async def _outage(self, fault: Fault, *, kills: bool) -> None:
        plan = self._plan
        await comes_true(plan.patience_seconds, self._has_clocks_to_lose)
        with self._discord.weather.outage(fault):
            shortened = await clocks.shorten(self._db, plan.time_left_seconds)
            self._clocks_shortened += len(shortened)
            before, began_at = await clocks.deadlines(self._db), time.time()
            await asyncio.sleep(plan.outage_seconds / 2)
            if kills:
                self._host.kill()
            await asyncio.sleep(plan.outage_seconds / 2)
        recovering = self._group.create_task(self._recover())
        await self._compare_deadlines(before, began_at, time.time())
        await clocks.restore(self._db, shortened)
        await recovering

    async def _compare_deadlines(self, before: clocks.Deadlines, began_at: float, ended_at: float) -> None:
        await comes_true(self._plan.patience_seconds, lambda: clocks.were_settled(self._db, ended_at))
        seconds = ended_at - began_at
        for (match_id, seq), lost in clocks.losses(before, await clocks.deadlines(self._db), seconds).items():
            self._lost_seconds.append(lost)
            if lost > self._plan.unnoticed_seconds:
                self._findings[clocks.CHEATED].append(
                    f"match {match_id}: board {seq} lost {lost:.1f} s to an outage of {seconds:.1f} s"
                )

    async def _recover(self) -> None:
        recovery = await recover(self._db, self._crowd.served_at, self._idle_id, self._plan.patience_seconds)
        self._recoveries.append(recovery)
        self._findings[STUCK] += [f"match {each}, in calm number {len(self._recoveries)}" for each in recovery.stuck]

    async def _calm(self) -> None:
        plan, began_at = self._plan, time.perf_counter()
        await self._recover()
        self._knockout.resigning = 1
        rounds = (plan.entrants - 1).bit_length()
        if not await comes_true(max(rounds / 2, 1) * plan.patience_seconds, self._has_champion):
            self._findings[STUCK].append("the tournament has no winner")
        self._crowd.is_leaving = True
        # For what members last sent, and for any slow request that has yet to take effect.
        await asyncio.sleep(max(plan.resend_seconds, began_at + plan.longest_delay_seconds - time.perf_counter()))
        await comes_true(plan.patience_seconds, self._is_tidy)

    async def _has_clocks_to_lose(self) -> bool:
        is_idling = any(match_id == self._idle_id for match_id, _ in await clocks.deadlines(self._db))
        return is_idling and await clocks.any_running(self._db)

    async def _has_champion(self) -> bool:
        return bool(await self._db.value("SELECT champion_id FROM tournaments WHERE posted_version = version"))

    async def _is_tidy(self) -> bool:
        """The checks that more time could satisfy. The whole audit would stall the stand-in meanwhile."""
        records, discord = await every_match(self._db), self._discord
        checks = [shown.check_buttons(records, discord)]
        for record in records:
            checks += [shown.check_latest_board(record, discord), play.check_clock(record)]
        doubles = [each async for each in leftovers.doubles(self._db, records, discord)]
        return not doubles and not any(any(check) for check in checks)
