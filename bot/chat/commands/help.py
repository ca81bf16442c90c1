"""Teaching the game and the commands."""

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button, slash
from bot.chat.messages import help as pages
from bot.chat.messages import routes
from bot.chat.transport.reply import Reply
from engine.text import say


class HelpCommands:
    @slash("help", say("Learn the game and the commands"), anywhere=True)
    async def show(self, reply: Reply) -> None:
        await reply.whisper(pages.page(0, caller(reply).home))

    @button(routes.HELP)
    async def turn_page(self, reply: Reply, number: int) -> None:
        await reply.edit(pages.page(number, caller(reply).home))
