"""Looking a guest up, claiming to be one, and what an organiser does about them."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.commands.callers import answers, asker, caller, is_organiser, require_organiser
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash, suggests
from bot.chat.commands.naming import someone, typed_guest
from bot.chat.commands.options import GuestName
from bot.chat.commands.venues import check_member_may_post
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.guests import guests as messages
from bot.chat.messages.words import one_line
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import linking, register
from bot.club.servers import forgetting
from bot.model.players import Guest
from engine.text import Language, say


@dataclass(frozen=True)
class GuestCommands:
    club: Club
    owed: OwedWork

    # Translators: a guest is a player who has a name but no Discord account. To claim one is to say "This is me".
    # To link one is to give their results to a member.
    @slash(
        "guest",
        say("Find or claim a player who is not on Discord; an organiser can add, link or rename one"),
        heavy=True,
    )
    @describe(
        name=say("The guest. An organiser can type a new name"),
        # Translators: "their" and "them" are one guest. "(organisers)" says who may use the option.
        member=say("Give their results to this member (organisers)"),
        same_as=say("Merge them into this other guest (organisers)"),
        rename=say("Their new name (organisers)"),
    )
    async def guest(
        self,
        reply: Reply,
        name: GuestName,
        member: discord.User | None = None,
        same_as: GuestName | None = None,
        rename: GuestName | None = None,
    ) -> None:
        club, guild_id, changes = self.club, reply.guild_id, [*filter(None, (member, same_as, rename))]
        if changes:
            require_organiser(reply)
        if changes[1:]:
            raise Refusal(say("Give one of `member`, `same_as` and `rename` at a time."))
        if member and (member.bot or member.system):
            raise Refusal(say("A guest can be linked only to a member, and not to an app."))
        guest = await typed_guest(club, reply, name, may_add=not changes)
        if holder := await someone(club, reply, member, same_as):
            guest = await linking.link(club, guild_id, guest.player.id, holder, answers(reply))
        elif rename:
            guest = await register.rename(club, guild_id, guest.player, one_line(rename))
        if changes:
            self.owed.post_soon()
        await self._show(reply, guest)

    @suggests("name", "guest")
    @suggests("same_as", "guest")
    @suggests("guest", "stats", "tournament rule")
    @suggests("versus_guest", "stats")
    @suggests("winning_guest", "result")
    @suggests("losing_guest", "result")
    async def suggest(self, interaction: discord.Interaction[Any], typed: str, _language: Language) -> dict[str, str]:
        found = await register.suggested(self.club, asker(interaction).home_id, typed)
        return {messages.label(each): register.exact_name(each.player) for each in found}

    @button(routes.CLAIM_GUEST, heavy=True)
    async def claim(self, reply: Reply, guest_id: int) -> None:
        check_member_may_post(reply)
        await reply.send(messages.claimed(*await linking.claim(self.club, caller(reply), guest_id)))

    @button(routes.APPROVE_CLAIM)
    async def approve(self, reply: Reply, guest_id: int, player_id: int) -> None:
        require_organiser(reply)
        guest = await linking.approve(self.club, reply.guild_id, guest_id, player_id)
        self.owed.post_soon()
        await reply.edit(messages.approved(guest, caller(reply)))

    @button(routes.REJECT_CLAIM)
    async def reject(self, reply: Reply, user_id: int) -> None:
        """Whoever asked can take it back."""
        if user_id != caller(reply).user_id:
            require_organiser(reply)
        await reply.edit(messages.rejected(caller(reply)))

    @button(routes.UNLINK_GUEST)
    async def unlink(self, reply: Reply, guest_id: int) -> None:
        require_organiser(reply)
        guest = await linking.unlink(self.club, reply.guild_id, guest_id, answers(reply))
        self.owed.post_soon()
        await self._show(reply, guest)

    @button(routes.FORGET_GUEST)
    async def forget(self, reply: Reply, guest_id: int) -> None:
        require_organiser(reply)
        await forgetting.forget_guest(self.club, reply.guild_id, guest_id, answers(reply))
        self.owed.post_soon()
        await reply.conclude(messages.FORGOTTEN)

    async def _show(self, reply: Reply, guest: Guest) -> None:
        results = await register.result_count(self.club, guest.player)
        await reply.conclude(messages.card(guest, results, is_organiser=is_organiser(reply)))
