"""What the commands about tournaments share: their group, and who may organise."""

from bot.chat.commands.callers import server_permissions
from bot.chat.commands.handlers import Group
from bot.chat.transport.reply import Reply
from bot.club.errors import Refusal

GROUP = Group("tournament", "Knockouts, round robins, Swiss events and leagues")
WHICH = "Which tournament, if there are several: type its name"


def is_organiser(reply: Reply) -> bool:
    permissions = server_permissions(reply)
    return permissions.manage_events or permissions.manage_guild


def require_organiser(reply: Reply) -> None:
    if not is_organiser(reply):
        raise Refusal("That is for organisers: it needs a role with the Manage Events or Manage Server permission.")
