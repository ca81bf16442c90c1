"""The Discord client. It builds the commands and the jobs, and passes the gateway's events on to them."""

import asyncio
import logging
from typing import Any

import discord
from discord.ext import tasks

from bot.chat.commands.aftercare import Aftercare
from bot.chat.commands.asking import OpenQuestions
from bot.chat.commands.club.admin import AdminCommands
from bot.chat.commands.club.check import CheckCommands
from bot.chat.commands.club.moderating import ModeratingCommands
from bot.chat.commands.club.personal import PersonalCommands
from bot.chat.commands.club.seasons import SeasonCommands
from bot.chat.commands.club.standings import StandingsCommands
from bot.chat.commands.dispatch import Dispatcher
from bot.chat.commands.events.adjusting import AdjustingCommands
from bot.chat.commands.events.club_nights import ClubNightCommands
from bot.chat.commands.events.entering import EnteringCommands
from bot.chat.commands.events.organising import OrganisingCommands
from bot.chat.commands.events.overview_updates import OverviewUpdates
from bot.chat.commands.events.reporting import ReportingCommands
from bot.chat.commands.events.ruling import RulingCommands
from bot.chat.commands.guests.guests import GuestCommands
from bot.chat.commands.guests.importing import ImportCommands
from bot.chat.commands.help import HelpCommands
from bot.chat.commands.play.answers import AnswerCommands
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.commands.play.live_board import LiveBoard
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.commands.play.resign import ResignCommands
from bot.chat.commands.play.resume import ResumeCommands
from bot.chat.commands.play.tapping import TapCommands
from bot.chat.commands.play.turn import TurnCommands
from bot.chat.commands.play.waiting import WaitingCommands
from bot.chat.commands.registering import register
from bot.chat.commands.study.archive import ArchiveCommands
from bot.chat.commands.study.hints import HintCommands
from bot.chat.commands.study.learning import LearningCommands
from bot.chat.commands.study.position import PositionCommands
from bot.chat.commands.study.puzzles import PuzzleCommands
from bot.chat.commands.study.viewer import ViewerCommands
from bot.chat.commands.suggesting import NumberSuggestions
from bot.chat.commands.venues import PERMISSIONS
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.computer_turns import ComputerTurns
from bot.chat.jobs.housekeeping import housekeeping
from bot.chat.jobs.job import Chore, Job
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.pings import Pinger, Presence
from bot.chat.jobs.publishers.alert_publisher import AlertPublisher
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.publishers.notice_publisher import NoticePublisher
from bot.chat.jobs.publishers.offer_publisher import OfferPublisher
from bot.chat.jobs.publishers.puzzle_publisher import PuzzlePublisher
from bot.chat.jobs.publishers.report_publisher import ReportPublisher
from bot.chat.jobs.publishers.standings_publisher import StandingsPublisher
from bot.chat.jobs.publishers.tournament_publisher import TournamentPublisher
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.jobs.roster import Roster
from bot.chat.jobs.sweep import Sweep
from bot.chat.jobs.tap_memory import TapMemory
from bot.chat.jobs.thread_opener import ThreadOpener
from bot.chat.jobs.timeouts import Timeouts
from bot.chat.jobs.tournament_duties import TournamentDuties
from bot.chat.jobs.uptime import Uptime
from bot.chat.timing import Timing
from bot.chat.transport.channels import Channels
from bot.chat.transport.connection.gateway import check_silence_can_be_told
from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.history import History
from bot.chat.transport.members import Members
from bot.chat.transport.outgoing.fallbacks import Fallbacks
from bot.chat.transport.outgoing.readers import Readers
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.importing.importer import Importer
from bot.club.limits import Throttle
from bot.club.ping_limit import PingLimit
from bot.club.play import pauses
from bot.club.servers import lifetimes
from bot.club.servers.languages import Languages
from bot.club.study.analyst import Analyst
from bot.club.study.moments import Adviser
from bot.club.study.uploads import Files
from bot.language import spoken
from bot.model.errors import StoreError

logger = logging.getLogger(__name__)

_SHUTDOWN_GRACE_SECONDS = 5


def discord_now() -> float:
    """The wall clock as discord.py reads it, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class BackgammonBot(discord.AutoShardedClient):
    def __init__(self, club: Club, analyst: Analyst, timing: Timing) -> None:
        requests = Requests(timing.request_seconds)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=requests.trace,
            shard_count=club.shards.count,
            shard_ids=list(club.shards.ids),
        )
        self.club = club
        self.analyst = analyst
        self._tasks = work = Tasks()
        self._uptime = uptime = Uptime(self, club, requests, timing.stall_seconds)
        history, channels, throttle = History(self, requests), Channels(self, requests), Throttle(club.now)
        ping_limit, fallbacks = PingLimit(club.now), Fallbacks(club.now)
        self._languages = languages = Languages(club)
        readers = Readers(self, languages.of_server, languages.of_user)
        sender = Sender(self, requests, history, fallbacks, readers, club.now, ping_limit.spend)

        tap_memory, presence = TapMemory(), Presence(club.now)
        cleaner = Cleaner(club, sender, history, tap_memory, work, timing.straggling_seconds)
        threads = ThreadOpener(club, channels, sender, readers, work)
        boards = BoardPublisher(club, sender, threads, cleaner, presence, work)
        redrawer = Redrawer(club, sender, boards, cleaner, tap_memory, work)
        tournaments, puzzles = TournamentPublisher(club, sender, work), PuzzlePublisher(club, sender, work)
        offers, reports = OfferPublisher(club, sender, history, work), ReportPublisher(club, sender, work)
        roster = Roster(club, members := Members(self, requests))
        notices = NoticePublisher(club, sender, redrawer.redraw, roster, uptime, work)
        standings = StandingsPublisher(club, sender, roster, work)
        duties = TournamentDuties(club, sender, members, roster, uptime, work)
        computer, importer, questions = (
            ComputerTurns(club, boards, sender, work),
            Importer(club),
            OpenQuestions(club.now),
        )
        news = *puzzles.jobs, *duties.calls, notices.job
        owed = OwedWork(club, work, uptime, boards, computer, analyst, tournaments.job, news)
        timeouts = Timeouts(club, uptime, channels, boards, cleaner, owed, work)
        forgetting = sender.forget_expired, *(each.forget_idle for each in (throttle, presence, ping_limit, questions))
        jobs: list[Job] = [
            timeouts.job,
            *duties.dates,
            *housekeeping(club, work, uptime, importer, forgetting),
            *owed.jobs,
            computer.job,
            Chore("analysing", owed.analyse_soon),
            duties.handovers,
            Pinger(club, sender, presence, work).job,
            AlertPublisher(club, sender, channels, work).job,
            *standings.jobs,
            *(each.job for each in (redrawer, reports, cleaner, offers)),
            boards.inspections,
        ]
        self._sweep = Sweep(club, work, uptime, jobs)
        self._sweeps = tasks.loop(seconds=timing.sweep_seconds)(self._sweep.run)

        live_board = LiveBoard(club, owed, cleaner, tap_memory, redrawer)
        actions, updates = (
            MatchActions(club, owed, boards, sender, cleaner, live_board),
            OverviewUpdates(owed, tournaments),
        )
        challenges = ChallengeCommands(club, owed, sender, offers, throttle, ping_limit)
        reporting = ReportingCommands(club, owed, sender, reports, ping_limit)
        aftercare = Aftercare(club, owed, timing)
        self.dispatcher = Dispatcher(
            self,
            requests,
            fallbacks,
            readers,
            work,
            throttle,
            presence,
            questions,
            aftercare,
            timing,
            plays_anywhere=club.plays_anywhere,
        )
        self.tree = self.dispatcher.tree
        self.dispatcher.add(
            challenges,
            TurnCommands(club, actions, owed, live_board, throttle),
            TapCommands(club, actions, live_board, aftercare),
            WaitingCommands(club, actions, owed, sender, redrawer),
            AnswerCommands(club, actions, challenges),
            ResignCommands(club, actions),
            ResumeCommands(club, owed, timeouts),
            PersonalCommands(club, owed, redrawer),
            HelpCommands(),
            LearningCommands(club, challenges),
            HintCommands(club, actions, sender),
            ViewerCommands(club, Files(club, throttle), Adviser(club, throttle.spend)),
            ArchiveCommands(club),
            PositionCommands(club),
            PuzzleCommands(club),
            StandingsCommands(club),
            OrganisingCommands(club, updates),
            RulingCommands(club, owed),
            EnteringCommands(club, updates, challenges, sender, roster),
            AdjustingCommands(club, updates, redrawer),
            reporting,
            ClubNightCommands(club, updates, reporting),
            ModeratingCommands(club, owed),
            AdminCommands(club, owed, members, languages),
            SeasonCommands(club, standings, sender, roster, owed),
            ImportCommands(club, owed, importer),
            GuestCommands(club, owed),
            CheckCommands(sender, channels, history),
            NumberSuggestions(club),
        )

    async def setup_hook(self) -> None:
        check_silence_can_be_told()
        try:
            await self.club.db.open()
        except StoreError:
            # aiosqlite's thread still reports to the loop, and prints a traceback if that has closed.
            await asyncio.sleep(0.25)
            raise
        await asyncio.to_thread(spoken.every)  # Now, or reading them would hold up a move.
        # Before any move can arrive, so that the time the bot was down is already given back.
        await self._uptime.report()
        if self.club.shards.has_first:  # Commands are global, so one process is enough.
            # In the background, because a rate-limited sync would otherwise hold up every match.
            self._tasks.start(register(self.tree, self.dispatcher.portable if self.club.plays_anywhere else ()))
        self._sweeps.start()
        scopes = ("bot", "applications.commands")
        assert self.application_id
        link = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS, scopes=scopes)
        logger.info("Invite the bot to a server: %s", link)

    @property
    def work_in_flight(self) -> frozenset[asyncio.Task[Any]]:
        """Without the sweeps' timer, which never ends."""
        return self._tasks.running - {self._sweeps.get_task()}

    def sweep_soon(self) -> None:
        self._tasks.start(self._sweep.run())

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def stop_work(self) -> None:
        """Finish what is in flight and close the database."""
        self._sweeps.cancel()
        self.analyst.stop()
        await self._tasks.finish(_SHUTDOWN_GRACE_SECONDS)
        await self.club.coach.close()
        await self.club.db.close()

    # Events keep coming while the bot stops, so all that touches the database goes through `_tasks`.

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.dispatcher.click(interaction)

    async def on_ready(self) -> None:
        self._tasks.start(lifetimes.catch_up(self.club, {guild.id for guild in self.guilds}))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._uptime.connected(shard_id)
        self.sweep_soon()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._uptime.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._uptime.disconnected(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._uptime.server_unavailable(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._tasks.start(pauses.server_regained(self.club, guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._languages.forget_server(guild.id)
        self._tasks.start(pauses.server_lost(self.club, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._tasks.start(pauses.channel_lost(self.club, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._tasks.start(pauses.channel_lost(self.club, event.thread_id))

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self._tasks.start(pauses.channel_lost(self.club, event.thread_id))
