"""What the `/tournament` commands share."""

from bot.chat.commands.handlers import Group
from engine.text import say

GROUP = Group("tournament", say("Knockouts, round robins, Swiss events and leagues"))
WHICH = say("Which tournament, if there are several: type its name")
