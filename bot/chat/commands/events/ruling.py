"""What an organiser does about one player of a tournament, by command or from its menus."""

from dataclasses import dataclass

import discord

from bot.chat.commands.callers import answers, named, require_organiser
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.events.group import GROUP, WHICH
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.naming import someone
from bot.chat.commands.options import GuestName, Number
from bot.chat.commands.venues import here
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.events import corrections, lineup
from bot.chat.messages.events.corrections import VERDICTS, Verdict
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import register
from bot.club.tournaments import entries, organising, rulings
from bot.club.tournaments.rulings import Ruling
from bot.model.players import Someone
from bot.model.tournaments import Stage
from engine.text import say


@dataclass(frozen=True)
class RulingCommands:
    club: Club
    owed: OwedWork

    @slash("rule", say("Enter, move, remove or reinstate a player, or award them a fixture (organisers)"), group=GROUP)
    @describe(
        # Translators: to the player whom an organiser's ruling concerns.
        ruling=say("What happens to them"),
        member=say("Whom the ruling concerns"),
        guest=say("Whom it concerns, if they are not on Discord. A new name can be entered"),
        number=WHICH,
        opponent=say("In which fixture, if they are playing several or none"),
    )
    @choices(ruling=VERDICTS)
    async def rule(
        self,
        reply: Reply,
        ruling: Verdict,
        member: discord.User | None = None,
        guest: GuestName | None = None,
        number: Number | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        require_organiser(reply)
        club, is_entry = self.club, ruling == "is entered"
        if member and (member.bot or member.system):
            raise Refusal(say("Apps do not play in tournaments."))
        if is_entry:
            number = (await organising.find(club, here(reply), number, answers(reply))).id
        if not (who := await someone(club, reply, member, guest, may_add=is_entry)):
            raise Refusal(say("Name the player: `member`, or `guest` for someone who is not on Discord."))
        key = number or await organising.find_entered(club, here(reply), who, answers(reply))
        made = await self._make(reply, key, who, ruling, named(reply, opponent) if opponent else None)
        await reply.send(corrections.ruling(made, ruling))
        self.owed.post_soon()

    @button(routes.LINEUP)
    async def open_lineup(self, reply: Reply, tournament_id: int) -> None:
        require_organiser(reply)
        await reply.whisper(lineup.post(await entries.lineup(self.club, reply.guild_id, tournament_id)))

    @button(routes.ENTER_PLAYER)
    async def enter(self, reply: Reply, tournament_id: int, _slot: int, player_id: int) -> None:
        await self._from_menu(reply, tournament_id, player_id, "is entered")

    @button(routes.DROP_PLAYER)
    async def drop(self, reply: Reply, tournament_id: int, _slot: int, player_id: int) -> None:
        await self._from_menu(reply, tournament_id, player_id, "is removed")

    @button(routes.MOVE_PLAYER)
    async def move(self, reply: Reply, tournament_id: int, _slot: int, player_id: int) -> None:
        await self._from_menu(reply, tournament_id, player_id, "moves to another division")

    async def _from_menu(self, reply: Reply, key: int, player_id: int, verdict: Verdict) -> None:
        """Before the start, the tournament's own message is news enough."""
        require_organiser(reply)
        player = await register.numbered(self.club, reply.guild_id, player_id)
        if verdict == "is removed":
            made = await entries.drop(self.club, reply.guild_id, key, player, answers(reply))
        else:
            made = await self._make(reply, key, player, verdict)
        await reply.edit(lineup.post(await entries.lineup(self.club, reply.guild_id, key)))
        if made.event.stage is not Stage.SIGN_UP:
            await reply.send(corrections.ruling(made, verdict))
        self.owed.post_soon()

    async def _make(
        self, reply: Reply, key: int, who: Someone, verdict: Verdict, rival: Someone | None = None
    ) -> Ruling:
        subject, given = (self.club, reply.guild_id, key, who), answers(reply)
        match verdict:
            case "wins the match":
                made = await rulings.award(*subject, rival, given)
            case "is removed":
                made = await rulings.remove(*subject)
            case "is removed with their opponent":
                made = await rulings.remove_both(*subject, rival, given)
            case "is reinstated":
                made = await rulings.reinstate(*subject, given)
            case "is entered":
                made = await entries.enter(*subject, given)
            case "moves to another division":
                made = await entries.move(*subject, given)
        return made
