"""A member's own matches and preferences."""

from dataclasses import dataclass
from typing import Literal

from discord import app_commands

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button, slash
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.messages import routes
from bot.chat.messages.club import personal as messages
from bot.chat.messages.events import calls
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.play import absences, offers, seats
from bot.club.servers import members
from bot.club.tournaments import leagues


@dataclass(frozen=True)
class PersonalCommands:
    club: Club
    owed: OwedWork
    redrawer: Redrawer

    @slash("games", "List your matches and league fixtures in this server, and the offers open to you")
    async def games(self, reply: Reply) -> None:
        member = caller(reply)
        mine, open_now = await seats.all_of(self.club, member), await offers.concerning(self.club, member)
        for text in messages.games(mine, open_now, member.user_id, self.club.now()):
            await reply.whisper(text)
        for league, opponents in await leagues.fixtures_of(self.club, member):
            await reply.whisper(calls.fixtures_left(league, opponents))

    @slash("preferences", "Choose how your board looks, how you move, and whether you are pinged", heavy=True)
    @app_commands.describe(
        my_side_at_bottom="Turn the board so that your home is at the bottom, whichever colour you play",
        home_board="The side on which you bear off",
        high_contrast="Stronger colours",
        pings="Mention you when it is your turn, and for challenges and results",
        confirm="Ask for Confirm after each play. When off, the tap that completes a play makes it",
        auto_bear_off="Bear off for me once all my checkers are home and none can be hit",
        game_alerts="Tell me when someone wants a game: at most one ping an hour",
    )
    async def preferences(
        self,
        reply: Reply,
        my_side_at_bottom: bool | None = None,
        home_board: Literal["left", "right"] | None = None,
        high_contrast: bool | None = None,
        pings: bool | None = None,
        confirm: bool | None = None,
        auto_bear_off: bool | None = None,
        game_alerts: bool | None = None,
    ) -> None:
        changes = {
            "own_side_bottom": my_side_at_bottom,
            "home_left": home_board == "left" if home_board else None,
            "high_contrast": high_contrast,
            "pings": pings,
            "confirms": confirm,
            "auto_bear_off": auto_bear_off,
            "game_alerts": game_alerts,
        }
        chosen = await members.change_preferences(
            self.club, caller(reply), {key: value for key, value in changes.items() if value is not None}
        )
        await reply.whisper(await messages.preferences(chosen))

    @slash(
        "away", "Hold your daily and relaxed clocks for some days; leave the days out to come back early", heavy=True
    )
    @app_commands.describe(days=f"For how long, from now. You have {absences.DAYS_A_YEAR} in any 12 months")
    async def away(self, reply: Reply, days: app_commands.Range[int, 1, absences.DAYS_A_YEAR] | None = None) -> None:
        before, until, days_left = await absences.change(self.club, caller(reply), days)
        await self.redrawer.job.run()
        await reply.whisper(messages.absence(before.away_until > self.club.now(), until, days_left))

    @slash("forget-me", "Remove your name and Discord id from the bot, in every server")
    async def ask_forget(self, reply: Reply) -> None:
        await reply.whisper(messages.ask_forget())

    @button(routes.FORGET_ME)
    async def forget(self, reply: Reply) -> None:
        await members.forget(self.club, caller(reply).user_id)
        self.owed.post_soon()
        await reply.close_prompt("You are forgotten. Thank you for playing.")
