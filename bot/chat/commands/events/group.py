"""What the `/tournament` commands share."""

from bot.chat.commands.handlers import Group

GROUP = Group("tournament", "Knockouts, round robins, Swiss events and leagues")
WHICH = "Which tournament, if there are several: type its name"
