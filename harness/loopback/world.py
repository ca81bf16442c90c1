"""What Discord holds: servers, channels, messages and interactions."""

import time

from harness.loopback.gateway import Gateway
from harness.loopback.installs import Installs
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import (
    DM,
    GROUP_DM,
    NO_GUILD,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT_CHANNEL,
    USUAL_LOCALE,
    Channel,
    Message,
    User,
    guild_json,
)

_EPOCH_SECONDS = 1420070400
_ONLY_ON_ARRIVAL = {"members", "member_count", "channels", "threads", "unavailable"}


class World:
    def __init__(self, *, deadline_seconds: float = 3, validates: bool = True) -> None:
        self.deadline_seconds = deadline_seconds
        """For an interaction's first response."""
        self.validates = validates
        """Whether payloads are checked against Discord's OpenAPI file, if that is at hand."""
        self.nonce_seconds: float = 180
        """For how long a repeated nonce returns the first message. Discord says "a few minutes"."""
        self.users: dict[int, User] = {}
        """Each is a member of every server."""
        self.guilds: dict[int, list[Channel]] = {}
        """The channels of each server that has the bot."""
        self.installs = Installs()
        self.dms_refused: set[User] = set()
        """Those to whom the bot cannot write unprompted."""
        self.uploads_limited: set[int] = set()
        """The servers in which Discord takes no file."""
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        """By token."""
        self.gateway = Gateway(self.guilds, self.locale_of)
        self._bot_dms: dict[User, Channel] = {}
        self._locales: dict[int, str] = {}
        self._last_id = 0

    def next_id(self) -> int:
        self._last_id = max(self._last_id + 1, int((time.time() - _EPOCH_SECONDS) * 1000) << 22)
        return self._last_id

    def add_guild(self) -> int:
        """Before the bot connects. Successive servers fall to successive shards, starting with shard 0."""
        guild_id = (len(self.guilds) << 22) + 1
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id: int, parent: Channel | None = None, name: str = "", *, kind: int = 0) -> Channel:
        kind = kind or (PUBLIC_THREAD if parent else TEXT_CHANNEL)
        channel = Channel(self.next_id(), guild_id, parent, name, kind, is_hidden=kind == PRIVATE_THREAD)
        self.guilds[guild_id].append(channel)
        return self._opened(channel)

    def add_channel_elsewhere(self) -> Channel:
        """In a new server, which lacks the bot."""
        return self._opened(Channel(self.next_id(), self.next_id(), lacks_bot=True))

    def add_private_chat(self, *users: User) -> Channel:
        """A DM between two, or a group DM of more."""
        kind = DM if len(users) == 2 else GROUP_DM
        return self._opened(Channel(self.next_id(), NO_GUILD, kind=kind, recipients=users, lacks_bot=True))

    def bot_dm(self, user: User) -> Channel:
        """The same one, whichever of the two opens it."""
        if user not in self._bot_dms:
            self._bot_dms[user] = self._opened(Channel(self.next_id(), NO_GUILD, kind=DM, recipients=(user,)))
        return self._bot_dms[user]

    def add_user(self) -> User:
        user = User(self.next_id())
        self.users[user.id] = user
        return user

    def add_installer(self) -> User:
        """A user who has added the app to their account."""
        self.installs.users.add(user := self.add_user())
        return user

    def locale_of(self, user_or_guild_id: int) -> str:
        return self._locales.get(user_or_guild_id, USUAL_LOCALE)

    def set_user_locale(self, user: User, locale: str) -> None:
        self._locales[user.id] = locale

    async def set_guild_locale(self, guild_id: int, locale: str) -> None:
        self._locales[guild_id] = locale
        if guild_id in self.guilds:
            whole = guild_json(guild_id, [], locale)
            await self.gateway.dispatch("GUILD_UPDATE", {key: whole[key] for key in whole.keys() - _ONLY_ON_ARRIVAL})

    def keep(self, message: Message) -> None:
        """A new message, or a new version of one."""
        self.messages[message.id] = message
        if not message.is_private:
            message.channel.show(message)

    def delete_message(self, message: Message) -> None:
        del self.messages[message.id]
        if not message.is_private:
            message.channel.show(Message(message.id, message.channel, is_deleted=True))

    async def delete_channel(self, channel: Channel) -> None:
        for message in channel.messages:
            self.delete_message(message)
        channel.is_deleted = True
        del self.channels[channel.id]
        self.guilds[channel.guild_id].remove(channel)
        await self.gateway.dispatch("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.json())

    async def add_bot_to(self, thread: Channel) -> None:
        """As a mention does."""
        thread.is_hidden = False
        await self.gateway.dispatch("THREAD_CREATE", thread.json())

    async def set_archived(self, thread: Channel, is_archived: bool) -> None:
        thread.is_archived = is_archived
        await self.gateway.dispatch("THREAD_UPDATE", thread.json())

    async def reopen_for(self, message: Message) -> None:
        """A new public message takes a thread out of the archive."""
        if message.channel.is_archived and not message.is_private:
            await self.set_archived(message.channel, False)

    def _opened(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        return channel
