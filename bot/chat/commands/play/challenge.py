"""Challenging, and the buttons that answer a challenge."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.chat.commands.callers import caller, is_this_bot, match_numbered, named
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import button, member_menu, slash
from bot.chat.commands.options import CLOCKS, NO_CLOCK
from bot.chat.commands.venues import here, venue_of
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.offer_publisher import OfferPublisher
from bot.chat.messages import routes
from bot.chat.messages.play import challenge as messages
from bot.chat.messages.play import opening
from bot.chat.messages.words import level_text
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.club.ping_limit import PingLimit
from bot.club.play import challenges, computer, offers, seats
from bot.model.challenges import Challenge
from bot.model.errors import StoreError
from bot.model.levels import Level
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.model.terms import Terms
from engine.clock import TIMED_PACES, Pace
from engine.match import MAX_LENGTH
from engine.text import say

_DEFAULT_LEVEL = Level.INTERMEDIATE


@dataclass(frozen=True)
class ChallengeCommands:
    club: Club
    owed: OwedWork
    sender: Sender
    publisher: OfferPublisher
    throttle: Throttle
    ping_limit: PingLimit

    @slash("challenge", say("Challenge a member, anyone, or the computer to a match"), anywhere=True)
    @describe(
        opponent=say("Whom to challenge; leave this out to let anyone accept"),
        length=say("Points needed to win (default 1: one game, no cube)"),
        rated=say("Whether it counts for the leaderboard (default: yes, in a server and with a clock)"),
        thread=say("Play in a new thread"),
        clock=say("Time for each turn, in a server (default: relaxed)"),
        level=say("Play the computer at this strength; a lower PR is stronger"),
        tutor=say("Against the computer: warn me before a blunder"),
    )
    @app_commands.choices(clock=[*CLOCKS, NO_CLOCK])
    @choices(level={each.value: level_text(each) for each in Level})
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        length: app_commands.Range[int, 1, MAX_LENGTH] = 1,
        rated: bool | None = None,
        thread: bool = False,
        clock: str = Pace.RELAXED.value,
        level: str | None = None,
        tutor: bool = False,
    ) -> None:
        if is_this_bot(reply, opponent) or (not opponent and (level or tutor or not caller(reply).home.has_company)):
            terms = Terms(length, rated=False, tutor=tutor)
            return await self.play_computer(reply, Level(level) if level else _DEFAULT_LEVEL, terms, thread=thread)
        if level or tutor:
            raise Refusal(
                say("`level` and `tutor` are for playing the computer. Leave them out, or leave the opponent out.")
            )
        if opponent and (opponent.bot or opponent.system):
            raise Refusal(
                say("Other bots cannot be challenged. Name a member, or me, or nobody for an open challenge.")
            )
        if await _lacks_company(reply):
            return None
        rival, pace = named(reply, opponent) if opponent else None, Pace(clock)
        terms = Terms(length, pace is not Pace.NONE if rated is None else rated, pace)
        if (rated or pace not in (Terms().pace, Pace.NONE)) and terms.as_played_in(here(reply)) != terms:
            reply.afterword = messages.TERMS_LEFT_OUT
        return await self.issue(reply, rival, terms, thread=thread)

    @member_menu(say("Challenge to backgammon"))
    async def challenge_member(self, reply: Reply, user: discord.User) -> None:
        await self.challenge(reply, user)

    @button(routes.RENEW_CHALLENGE)
    async def renew(self, reply: Reply, challenge_id: int) -> None:
        renewed = await challenges.renew(self.club, challenge_id, caller(reply))
        level = (
            None
            if renewed.suggest_at
            else await computer.fitting_level(self.club, renewed.venue.home, renewed.challenger)
        )
        await reply.edit(messages.offer(renewed, (), level), renewed.place)
        await self._shown(renewed, renewed.message_id)

    @button(routes.OFFER_AGAIN)
    async def offer_again(
        self, reply: Reply, user_id: int, length: int, rated: int, turn_seconds: int, thread: int
    ) -> None:
        pace = next((each for each in TIMED_PACES if each.turn_seconds == turn_seconds), Pace.LIVE)
        if user_id != caller(reply).user_id:
            raise Refusal(say("Only the challenger can renew a challenge. `/challenge` starts one of your own."))
        await self.issue(reply, None, Terms(min(max(length, 1), MAX_LENGTH), bool(rated), pace), thread=bool(thread))

    @button(routes.COMPUTER)
    async def choose_level(self, reply: Reply, number: int) -> None:
        await self.play_computer(reply, list(Level)[number % len(Level)], Terms(rated=False))

    @button(routes.REMATCH)
    async def rematch(self, reply: Reply, match_id: int) -> None:
        seat = seats.of(await match_numbered(self.club, reply, match_id), caller(reply))
        rival = seat.record.players[seat.color.opponent]
        terms = replace(seat.record.terms, allows_away=True, allows_more_time=True)
        if rival.level:
            return await self.play_computer(reply, rival.level, terms, is_rematch=True)
        if rival.user_id is None:
            raise Refusal(say("That opponent is no longer here. `/challenge` finds another."))
        if await _lacks_company(reply):
            return None
        for waiting in await offers.waiting_for(self.club, caller(reply), reply.channel_id):
            if waiting.challenger.id == rival.id and waiting.terms == terms and not waiting.tournament_id:
                return await self._accept(reply, waiting.id, is_rematch=True)
        if seat.record.home != caller(reply).home:
            raise Refusal(say("I have joined this server since that match, so use `/challenge` for the next."))
        return await self.issue(reply, rival, terms, is_rematch=True)

    @button(routes.ACCEPT_CHALLENGE)
    async def accept(self, reply: Reply, challenge_id: int) -> None:
        await self._accept(reply, challenge_id, is_rematch=False)

    @button(routes.DECLINE_CHALLENGE)
    async def decline(self, reply: Reply, challenge_id: int) -> None:
        declined = await challenges.decline(self.club, challenge_id, caller(reply))
        self.ping_limit.declined(declined.challenger.user_id, by=caller(reply).user_id)
        await self._finish(declined, is_shown=await self._redraw(reply, declined, messages.closed(declined)))
        await reply.acknowledge(say("You declined the challenge."))

    @button(routes.CANCEL_CHALLENGE)
    async def cancel(self, reply: Reply, challenge_id: int) -> None:
        cancelled = await challenges.cancel(self.club, challenge_id, caller(reply))
        await self._finish(cancelled, is_shown=await self._redraw(reply, cancelled, messages.closed(cancelled)))

    async def play_computer(
        self, reply: Reply, level: Level, terms: Terms, *, thread: bool = False, is_rematch: bool = False
    ) -> None:
        self.throttle.spend(caller(reply).user_id)
        venue = await venue_of(reply, thread=thread)
        record = await computer.start(
            self.club, venue, caller(reply), level, terms, thread=thread, is_rematch=is_rematch
        )
        record = await self.owed.follow(record.id, reply)
        if record.where != reply.channel_id:
            await reply.whisper(opening.whereabouts(record))

    async def issue(
        self,
        reply: Reply,
        opponent: Member | Player | None,
        terms: Terms,
        *,
        thread: bool = False,
        is_rematch: bool = False,
        tournament_id: int | None = None,
    ) -> None:
        self.throttle.spend(caller(reply).user_id)
        venue = await venue_of(reply, thread=thread)
        issued = await challenges.issue(
            self.club,
            venue,
            caller(reply),
            opponent,
            terms,
            thread=thread,
            is_rematch=is_rematch,
            tournament_id=tournament_id,
        )
        if issued.match:
            return await self._begin(reply, issued.challenge, issued.match)
        if opponent:
            self.ping_limit.answered(opponent.user_id, by=caller(reply).user_id)
        if issued.replaced:
            self.publisher.job.start(issued.replaced.id)
        post = messages.offer(issued.challenge, issued.alerted)
        try:
            sent = await self.sender.send(issued.challenge.place, post, reply, after=reply.interaction.id)
        except DISCORD_ERRORS:
            with suppress(Refusal):
                await challenges.cancel(self.club, issued.challenge.id, caller(reply))
            raise
        # Without an id, every copy is looked for when it closes.
        return await self._shown(issued.challenge, sent.id if sent.is_sure else None)

    async def _accept(self, reply: Reply, challenge_id: int, *, is_rematch: bool) -> None:
        if await _lacks_company(reply):
            return
        member, venue = caller(reply), await venue_of(reply)
        await self._begin(
            reply, *await challenges.accept(self.club, challenge_id, member, venue, is_rematch=is_rematch)
        )

    async def _shown(self, challenge: Challenge, message_id: int | None) -> None:
        if not await offers.shown(self.club, challenge.id, message_id):
            self.publisher.job.start(challenge.id)

    async def _begin(self, reply: Reply, accepted: Challenge, record: MatchRecord) -> None:
        self.ping_limit.agreed(record.players.white.user_id, record.players.red.user_id)
        is_shown = await self._redraw(reply, accepted, messages.closed(accepted, record))
        record = await self.owed.follow(record.id, reply)
        if record.where != reply.channel_id:
            await reply.acknowledge(opening.whereabouts(record))
            is_shown = await self._redraw(reply, accepted, messages.closed(accepted, record))
        await self._finish(accepted, is_shown=is_shown)

    async def _redraw(self, reply: Reply, challenge: Challenge, post: Post) -> bool:
        """Answer a press of its own button by editing it. False if its message remains to be seen to."""
        await reply.close_prompt(say("Done."))
        if reply.clicked and reply.clicked.id == challenge.message_id:
            with suppress(*DISCORD_ERRORS):
                await reply.edit(post, challenge.place)
                return True
        return False

    async def _finish(self, challenge: Challenge, *, is_shown: bool) -> None:
        if is_shown:
            with suppress(StoreError):  # The sweep edits it once more.
                await offers.closed(self.club, challenge)
        else:
            self.publisher.job.start(challenge.id)


async def _lacks_company(reply: Reply) -> bool:
    """Whether nobody else could see a board here. If so, the member is told why, and offered the computer."""
    if is_alone := reply.is_forced_private or not caller(reply).home.has_company:
        await reply.whisper(messages.nobody_to_play(is_forced_private=reply.is_forced_private))
    return is_alone
