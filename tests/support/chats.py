"""Chats outside the simulated server, for its members. They survive `server.restart()`."""

from bot.demo.chats import Chats
from bot.demo.stage import menus_of


def chats_of(server):
    """Tokens expire by the server's clock, so `server.wait(15 * 60)` outlasts them."""
    chats = Chats.of(server.env)
    chats.now = lambda: server.clock
    return chats


def install(server, *members):
    """They add the app to their accounts, which counts in every chat."""
    chats_of(server).installers.update(each.id for each in members)


def dm_with_bot(server, member, *, user_install_only=False):
    chat = chats_of(server).with_bot(member)
    if user_install_only:
        install(server, member)
        chat.shares_a_server = False
    return PlayedChat(chat)


def friends(server, installer, other, *more):
    """A DM between two, or a group DM."""
    install(server, installer)
    return PlayedChat(chats_of(server).between(installer, other, *more))


def foreign_channel(server, installer, *others, forced_private=()):
    """In a server that lacks the bot. Those in `forced_private` lack Use External Apps there."""
    install(server, installer)
    chat = chats_of(server).in_foreign_server(installer, *others)
    chat.forced_private.update(each.id for each in forced_private)
    return PlayedChat(chat)


class PlayedChat:
    """Every interaction must be acknowledged. A message that is not named is the latest that the member can see."""

    def __init__(self, chat):
        self.chat = chat
        self.id = chat.id
        self.guild_id = chat.guild_id

    async def slash(self, who, name, /, **options):
        return _acknowledged(await self.chat.slash(who, name, **options))

    async def autocomplete(self, who, name, option, value="", /, **filled):
        return await self.chat.autocomplete(who, name, option, value, **filled)

    async def context_menu(self, who, name, target):
        return _acknowledged(await self.chat.context_menu(who, name, target))

    async def click(self, who, label, message=None):
        return _acknowledged(await self.chat.click(who, message or self.latest(who), label=label))

    async def forge_click(self, who, custom_id, message=None):
        return _acknowledged(await self.chat.forge_click(who, message or self.latest(who), custom_id))

    async def select(self, who, option, message=None):
        """The option with that value or label, in whichever of the message's menus has it."""
        message = message or self.latest(who)
        menus = menus_of(getattr(message, "message", message))
        [(menu, value)] = [
            (menu, each.value) for menu in menus for each in menu.options if option in (each.value, each.label)
        ]
        return _acknowledged(await self.chat.select(who, message, [value], custom_id=menu.custom_id))

    def public(self):
        return self.chat.history()

    def seen_by(self, who):
        return self.chat.history(viewer=who)

    def latest(self, who=None):
        return self.seen_by(who)[-1]

    def offered(self, who=None):
        """The slash commands, then the context menus, of `who` or else of the chat's first member."""
        who = who or self.chat.people[0]
        return [*self.chat.available_commands(who), *self.chat.available_menus(who)]

    @property
    def channel_requests(self):
        return [(each.method, each.path) for each in self.chat.channel_requests]

    def refuse_posts(self):
        """In the bot's DM: what it posts unprompted gets 50007."""
        self.chat.refuses_posts = True


def _acknowledged(result):
    assert result.acknowledged
    return result
