"""A member's own matches and preferences."""

from dataclasses import dataclass
from typing import Literal

from discord import app_commands

from bot.chat.commands.callers import caller
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import language_choices
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.messages import routes
from bot.chat.messages.club import games
from bot.chat.messages.club import personal as messages
from bot.chat.messages.events import calls
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.play import absences, offers, seats
from bot.club.servers import forgetting, preferences
from bot.club.tournaments import leagues
from bot.language.spoken import code_for
from engine.text import say

_SPARE_POSTS = 2
"""For a board that is owed, with its start message."""


@dataclass(frozen=True)
class PersonalCommands:
    club: Club
    owed: OwedWork
    redrawer: Redrawer

    @slash("games", say("List your matches, fixtures and offers here; in my DM, those of every server"), anywhere=True)
    async def list_games(self, reply: Reply) -> None:
        club, member = self.club, caller(reply)
        mine, open_now = await seats.all_of(club, member), await offers.concerning(club, member)
        fixtures = await leagues.fixtures_of(club, member)
        elsewhere = [each for each in fixtures if each[0].venue.home != member.home]
        most_posts = member.home.place(reply.channel_id).posts_an_answer
        for text in games.games(
            member, mine, open_now, elsewhere, club.now(), most_posts and most_posts - _SPARE_POSTS
        ):
            await reply.whisper(text)
        for league, opponents in fixtures:
            if league.venue.home == member.home:
                await reply.whisper(calls.fixtures_left(league, opponents))

    @slash(
        "preferences",
        say("Choose how your board looks, how you move, and whether you are pinged"),
        heavy=True,
        anywhere=True,
    )
    @describe(
        my_side_at_bottom=say("Turn the board so that your home is at the bottom, whichever colour you play"),
        home_board=say("The side on which you bear off"),
        high_contrast=say("Stronger colours"),
        pings=say("Mention you when it is your turn, and for challenges and results"),
        confirm=say("Ask for Confirm after each play. When off, the tap that completes a play makes it"),
        auto_bear_off=say("Bear off for me once all my checkers are home and none can be hit"),
        game_alerts=say("Tell me when someone wants a game: at most one ping an hour"),
        turn_alerts=say("DM me when a daily or relaxed match waits for me, in any server: at most once an hour"),
        language=say("The language of what only you see, in every server and chat"),
    )
    @choices(home_board=messages.SIDES, language=language_choices(say("As I have set in Discord")))
    async def choose_preferences(
        self,
        reply: Reply,
        my_side_at_bottom: bool | None = None,
        home_board: Literal["left", "right"] | None = None,
        high_contrast: bool | None = None,
        pings: bool | None = None,
        confirm: bool | None = None,
        auto_bear_off: bool | None = None,
        game_alerts: bool | None = None,
        turn_alerts: bool | None = None,
        language: str | None = None,
    ) -> None:
        changes: dict[str, bool | str | None] = {
            "own_side_bottom": my_side_at_bottom,
            "home_left": home_board == "left" if home_board else None,
            "high_contrast": high_contrast,
            "pings": pings,
            "confirms": confirm,
            "auto_bear_off": auto_bear_off,
            "game_alerts": game_alerts,
            "turn_alerts": turn_alerts,
            "language": language and (code_for(language) or ""),
        }
        chosen = await preferences.change(
            self.club, caller(reply), {key: value for key, value in changes.items() if value is not None}
        )
        await reply.whisper(messages.preferences(chosen, caller(reply).home))

    @button(routes.ADOPT_PREFERENCES, heavy=True)
    async def adopt_preferences(self, reply: Reply) -> None:
        await preferences.adopt(self.club, caller(reply))
        await reply.whisper(messages.ADOPTED)

    @button(routes.STOP_ALERTS, heavy=True)
    async def stop_alerts(self, reply: Reply) -> None:
        await preferences.change(self.club, caller(reply), {"turn_alerts": False})
        await reply.whisper(games.ALERTS_STOPPED)

    @slash(
        "away",
        say("Hold your daily and relaxed clocks for some days; leave the days out to come back early"),
        heavy=True,
    )
    # Translators: the argument is always 20, and counts days.
    @describe(days=say("For how long, from now. You have {days} in any 12 months", days=absences.DAYS_A_YEAR))
    async def away(self, reply: Reply, days: app_commands.Range[int, 1, absences.DAYS_A_YEAR] | None = None) -> None:
        before, until, days_left = await absences.change(self.club, caller(reply), days)
        await self.redrawer.job.run()
        await reply.whisper(messages.absence(before.away_until > self.club.now(), until, days_left))

    @slash("forget-me", say("Remove your name and Discord id from the bot, everywhere"), anywhere=True)
    async def ask_forget(self, reply: Reply) -> None:
        await reply.whisper(messages.ask_forget())

    @button(routes.ASK_FORGET)
    async def explain_data(self, reply: Reply) -> None:
        """For someone who plays by buttons alone, and has no commands."""
        await reply.whisper(messages.ask_forget(messages.WHAT_A_CHAT_KEEPS))

    @button(routes.FORGET_ME)
    async def forget(self, reply: Reply) -> None:
        await forgetting.forget(self.club, caller(reply).user_id)
        self.owed.post_soon()
        await reply.close_prompt(say("You are forgotten. Thank you for playing."))
