"""The real bot in a simulated server. This is the only test module that knows simcord's insides."""

import random
import re
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite

from bot.app import create_bot
from bot.chat.timing import Timing
from bot.demo.chats import Chats
from bot.demo.stage import buttons_of, menus_of, text_of
from bot.model.matches import Entry
from bot.settings import Settings
from bot.store.schema import migrations
from bot.store.tables import log, matches
from engine import Position, legal_plays
from engine import dice as fair_dice
from engine.actions import Open
from engine.color import Color
from engine.match import Phase
from tests.support.databases import Breakable

EPHEMERAL, THREAD_NOTICE = 64, 18
LATE_PING = "it is [your turn]"
TIMING = Timing(stall_seconds=float("inf"), double_tap_seconds=0)
"""Tests let days pass between two sweeps, which is not to count as an outage, and press a button as it appears."""


def text(message):
    return text_of(getattr(message, "message", message))


def labels(message):
    return [button.label for button in buttons_of(getattr(message, "message", message))]


def button_id(message, label):
    return next(each.custom_id for each in buttons_of(getattr(message, "message", message)) if each.label == label)


def answer(result):
    """An interaction's last message."""
    return [result.response, *result.followups][-1]


def private(result):
    """The text of an interaction's last answer, which must be private."""
    assert answer(result).ephemeral, text(answer(result))
    return text(answer(result))


class Server:
    """`white` challenges, `red` accepts and `third` looks on. Dice and time are the test's to choose."""

    def __init__(self, database):
        self.database = database
        self.clock = 1_800_000_000.0
        self.statements = set()
        self.rolls = {}
        self.rng = random.Random(0)

    def new_bot(self, coach=None, background_analysis=False, timing=TIMING, **settings):
        self.bot = create_bot(
            Settings(database=self.database, background_analysis=background_analysis, **settings),
            coach=coach,
            db=Breakable(self.database, self.statements),
            timing=timing,
            now=lambda: self.clock,
            roll=self._roll,
        )
        return self.bot

    def use_real_dice(self):
        self.rolls = None

    def _roll(self, seed, salt, number):
        if self.rolls is None:
            return fair_dice.roll(seed, salt, number)
        return self.rolls.get(number) or fair_dice.roll(b"tests", 0, number)

    def furnish(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("play")
        self.white, self.red, self.third = map(self.member, ("White", "Red", "Third"))
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Admin", roles=[managers])

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def speak(self, member, locale):
        """Set their Discord to one of its locales, such as `de` or `es-ES`, here and in every chat."""
        Chats.of(self.env).set_user_locale(member, locale)

    async def set_locale(self, locale):
        """The server's own."""
        await Chats.of(self.env).set_server_locale(self.guild, locale)

    @property
    def bot_member(self):
        return simcord.MemberActor(self.env, self.guild, simcord.UserHandle(self.env, self.env.backend.bot_user))

    @property
    def db(self):
        return self.bot.club.db

    async def restart(self, **settings):
        await self.bot.stop_work()
        analyst = self.new_bot(**settings).analyst
        # simcord allows a start five real seconds, which a backlog of analysis can outlast on a busy machine.
        analyst.stop()
        await self.env.restart_bot(self.bot)
        await self.env.settle()
        if settings.get("background_analysis"):
            analyst.start()
            await self.wait(0)

    async def wait(self, seconds):
        """Let time pass with the bot up, then let it sweep."""
        self.clock += seconds
        await self.env.advance_time(TIMING.sweep_seconds)

    async def slash(self, member, name, channel=None, /, **options):
        result = await member.slash(channel or self.channel, name, **options)
        assert result.acknowledged
        return result

    async def click(self, member, label, message=None):
        result = await member.click(message or self.latest(), label=label)
        assert result.acknowledged
        return result

    async def choose(self, member, label, asked):
        """Answer the private question that `asked` ended with, by the button whose label holds that text."""
        [whole] = [each for each in labels(answer(asked)) if label in each]
        return await self.click(member, whole, answer(asked))

    async def forge_click(self, member, custom_id, message=None):
        """A click that simcord would refuse: on a button that is gone, or that never was."""
        message = message or self.latest()
        stored = self.env.backend.get_message(message.channel.id, message.id)
        result = await _component_interaction(member, stored, {"custom_id": custom_id, "component_type": 2})
        assert result.acknowledged
        return result

    def public(self, channel=None):
        history = (channel or self.channel).history()
        return [
            message
            for message in history
            if not message.flags.ephemeral and not message.is_system() and LATE_PING not in message.content
        ]

    def said(self, part):
        """The public messages that hold that text."""
        return [text(each) for each in self.public() if part in text(each)]

    def latest(self, channel=None):
        """Late pings aside."""
        channel = channel or self.channel
        stored = self.env.backend.messages[channel.id].values()
        shown = (each for each in reversed(stored) if not each.flags & EPHEMERAL and each.type != THREAD_NOTICE)
        newest = next(each for each in shown if LATE_PING not in each.content)
        return simcord.ResponseMessage(self.env, newest).message

    def late_pings(self):
        return [message.content for message in self.channel.history() if LATE_PING in message.content]

    def uploads(self):
        return sum(
            len(body.get("data", body).get("attachments", ()))
            for each in self.env.http_requests
            if isinstance(body := each.json, dict)
        )

    def pinged(self):
        """Whom the latest new message was allowed to notify."""
        return self._allowed_mentions()[-1]

    def times_pinged(self, member):
        return sum(member.id in each for each in self._allowed_mentions())

    def _allowed_mentions(self):
        posts = [each for each in self.env.http_requests if each.method == "POST" and each.json]
        bodies = [each.json.get("data", each.json) for each in posts if each.json.get("type", 4) == 4]
        allowed = [each["allowed_mentions"] for each in bodies if "allowed_mentions" in each]
        assert not any(each["parse"] for each in allowed)
        return [[int(user) for user in each.get("users", [])] for each in allowed]

    async def start(self, *rolls, channel=None, white=None, red=None, **terms):
        """Start a match that opens with `rolls`, by default White's 3-1."""
        if self.rolls is not None:
            self.rolls = dict(enumerate(rolls or [(3, 1)], 1))
        red = red or self.red
        challenge = await self.slash(white or self.white, "challenge", channel, opponent=red, **terms)
        await self.click(red, "Accept", challenge.response)

    async def record(self, channel=None):
        return next(iter(await matches.all_live_in(self.db, (channel or self.channel).id)), None)

    async def state(self, channel=None):
        return (await self.record(channel)).state

    async def arrange(self, *next_rolls, channel=None, **changes):
        """Put the channel's match into a chosen state, and show it."""
        record = await self.record(channel)
        state = replace(record.state, **{"has_begun": True, "on_roll": Color.WHITE, **changes})
        state = replace(state, dice=state.dice if state.phase is Phase.PLAY else None)
        self.rolls = dict(enumerate(next_rolls, state.rolls + 1))
        async with self.db.transaction() as tx:
            await log.append(tx, record, [Entry(record.seq + 1, Open(((3, 1),)), state)], self.clock)
            await matches.save(tx, replace(record, state=state, seq=record.seq + 1))
        await self.wait(0)

    def actor(self, record, channel=None):
        """The member whose decision the match awaits."""
        guild = (channel or self.channel).guild
        user_id = record.players[record.state.awaited].user_id
        user = simcord.UserHandle(self.env, self.env.backend.get_user(user_id))
        return simcord.MemberActor(self.env, guild, user)

    async def type_turn(self, channel=None):
        record = await self.record(channel)
        state, member = record.state, self.actor(record, channel)
        if state.offer:
            return await self.slash(member, "accept", channel)
        if state.dice:
            play = self.rng.choice(legal_plays(state.position, state.dice))
            return await self.slash(member, "move", channel, play=str(play))
        return await self.slash(member, "accept" if state.phase is Phase.DOUBLED else "roll", channel)

    async def tap(self, channel=None):
        member, board = self.actor(await self.record(channel), channel), self.latest(channel)
        if menus := menus_of(board):
            return await member.select(board, [menus[0].options[0].value], custom_id=menus[0].custom_id)
        choices = [label for label in labels(board) if re.search("/|^(Confirm|Roll|Take)$", label)]
        return await self.click(member, self.rng.choice(choices), board)

    async def play_out(self, channel=None):
        """Every turn of it, which takes seconds."""
        while await self.record(channel):
            await self.type_turn(channel)

    async def skip_to_the_end(self, channel=None):
        """Of the present game, leaving each side a few turns."""
        position = Position.of({7: 1, 5: 2, 2: 1}, {6: 2, 4: 1, 3: 2})
        await self.arrange(channel=channel, position=position, phase=Phase.PLAY, dice=(4, 1), offer=None)

    async def finish(self, channel=None):
        """Play the end of each game that is left."""
        while record := await self.record(channel):
            if record.state.position.pips > 30:
                await self.skip_to_the_end(channel)
            await self.type_turn(channel)

    async def until_both_have_played(self, channel=None):
        while not all(map((await self.state(channel)).has_played, Color)):
            await self.type_turn(channel)

    async def quick_result(self, winner, loser, **terms):
        """A match that `loser` resigns once both have played."""
        await self.start(white=winner, red=loser, **terms)
        await self.slash(winner, "move", play="8/5 6/5")
        await self.until_both_have_played()
        await self.slash(loser, "resign", what="match")

    def fail(self, method, path, status, code=0, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def fail_posts(self, status, code=0, times=1):
        """Make the posts fail that the bot sends unprompted."""
        self.fail("POST", "/channels/*/messages", status, code, times)

    def automod(self, monkeypatch, word):
        """From now on, refuse any public message that shows `word`."""

        def visible(part):
            if isinstance(part, dict) and not (part.get("flags") or 0) & EPHEMERAL:
                return (part.get("content") or "") + visible(list(part.values()))
            return "".join(map(visible, part)) if isinstance(part, list) else ""

        def check(backend, _method, _path):
            if word in visible(backend.http_requests[-1].json):
                raise BackendError(400, 200000, "Message was blocked by automatic moderation")

        monkeypatch.setattr("simcord.http.router._check_faults", check)

    def limit_uploads(self, monkeypatch):
        """From now on, refuse any request with a file. Gives the paths of those refused."""
        context, refused = simcord.http.router.RequestContext, []

        def checked(*arguments, files, path, **more):
            if files:
                refused.append(path)
                raise BackendError(403, 400001, "Access to file uploads has been limited for this guild")
            return context(*arguments, files=files, path=path, **more)

        monkeypatch.setattr("simcord.http.router.RequestContext", checked)
        return refused

    async def remove_bot(self):
        """Until the next restart, which finds it in the server again."""
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    def delete_channel_unnoticed(self):
        guild = self.bot.get_guild(self.guild.id)
        guild._remove_channel(guild.get_channel(self.channel.id))
        self.fail("*", f"/channels/{self.channel.id}*", 404, 10003, times=None)

    def deny_bot(self, channel, **denied):
        self.deny(self.bot.user, channel, **denied)

    def deny(self, member, channel, **denied):
        permissions = discord.Permissions(**dict.fromkeys(denied, True))
        overwrite = Overwrite(target_id=member.id, type=1, allow=0, deny=permissions.value)
        self.env.backend.get_channel(channel.id).overwrites.append(overwrite)

    def allow(self, member, channel, **allowed):
        """In that channel alone."""
        overwrite = Overwrite(target_id=member.id, type=1, allow=discord.Permissions(**allowed).value, deny=0)
        self.env.backend.set_overwrite(channel.id, overwrite)

    async def tables_holding_the_server(self):
        return await self.tables_holding(self.guild.id)

    async def tables_holding(self, home_id):
        schema = "".join(migrations())
        tables = re.findall(r"(\w+) RENAME COLUMN guild_id", schema) + re.findall(r"TABLE (\w+) \([^;]*home_id", schema)
        columns = {**dict.fromkeys(tables, "home_id"), "private_homes": "id"}
        query = "SELECT count(*) FROM {} WHERE {} = ?"
        return [table for table, column in columns.items() if await self.db.value(query.format(table, column), home_id)]


class _Env(simcord.Env):
    async def _settle_internal(self, **options):
        """By default it takes up to 50 ms to notice that the bot has nothing left to do."""
        await super()._settle_internal(**options | {"idle": 0.003})


@asynccontextmanager
async def running(database):
    server = Server(database)
    env = _Env(server.new_bot(), settle_timeout=60)
    Chats.of(env)
    await env.start()
    try:
        server.furnish(env)
        await env.settle()
        yield server
    finally:
        await server.bot.stop_work()
        await env.shutdown()
    env.raise_errors()
