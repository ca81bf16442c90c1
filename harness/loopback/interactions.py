"""One command or click, and what the bot made of it."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping

from discord import Permissions

from harness.entries import CONFIRMATIONS, HOLDING, is_one_of
from harness.loopback.installs import SERVER_INSTALL, USER_INSTALL, Owners
from harness.loopback.payloads import (
    APPLICATION_ID,
    EVERY_PERMISSION,
    IN_SERVER,
    USUAL_LOCALE,
    Channel,
    Json,
    Message,
    User,
)

Option = str | int | bool | User

COMMAND, COMPONENT = 2, 3

_VISITING_APP = Permissions(attach_files=True, embed_links=True, mention_everyone=True)
_ORDINARY_MEMBER = Permissions(view_channel=True, send_messages=True, use_application_commands=True)


class Interaction:
    def __init__(
        self,
        interaction_id: int,
        kind: int,
        user: User,
        channel: Channel,
        data: Json,
        owners: Owners,
        clicked: Message | None = None,
    ) -> None:
        self.id = interaction_id
        self.token = secrets.token_hex(16)
        self.user, self.channel, self.clicked = user, channel, clicked
        self.kind, self.data, self.owners = kind, data, owners
        self.locale = self.guild_locale = USUAL_LOCALE
        self.sent_at = time.perf_counter()
        self.acknowledged_at: float | None = None
        """When the first response came, whatever it was."""
        self.original: Message | None = None
        self.follow_ups = 0
        self.messages: list[Message] = []
        """Everything that was posted or edited with its token."""
        self.answer: Message | None = None
        """The first of those that is more than a request to wait."""
        self.answered_at: float | None = None
        self.settled = asyncio.Event()
        """It has its answer, or nobody expects one any more."""
        self.on_deferral: Callable[[], None] | None = None
        """Called if a click is acknowledged without a word. An answer may follow that, or never come."""

    @property
    def installer(self) -> User | None:
        return User(self.owners[USER_INSTALL]) if USER_INSTALL in self.owners else None

    @property
    def has_only_user_install(self) -> bool:
        return SERVER_INSTALL not in self.owners

    @property
    def is_forced_private(self) -> bool:
        return self.channel.lacks_bot and self.user in self.channel.without_external_apps

    @property
    def succeeded(self) -> bool:
        """Whether the member was shown that it was done."""
        answer = self.answer
        return answer is not None and (not answer.is_private or is_one_of(answer.text, *CONFIRMATIONS))

    @property
    def refusal(self) -> str | None:
        return self.answer.text if self.answer and not self.succeeded else None

    def note(self, message: Message) -> None:
        self.messages.append(message)
        if not self.answer and not is_one_of(message.content, HOLDING):
            self.answer, self.answered_at = message, time.perf_counter()
            self.settled.set()

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "application_id": APPLICATION_ID,
            "type": self.kind,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "context": self.channel.context,
            "authorizing_integration_owners": {str(kind): str(owner) for kind, owner in self.owners.items()},
            "attachment_size_limit": 10 << 20,
            "locale": self.locale,
            **self._sender_json(),
            "channel_id": str(self.channel.id),
            "channel": self.channel.json(),
            "app_permissions": EVERY_PERMISSION if self.channel.is_in_bots_server else str(_VISITING_APP.value),
            **({"message": self.clicked.json()} if self.clicked else {}),
        }

    def _sender_json(self) -> Json:
        if self.channel.context != IN_SERVER:
            return {"user": self.user.json()}
        guild_id = str(self.channel.guild_id)
        where = {"guild_id": guild_id, "guild_locale": self.guild_locale}
        if not self.channel.lacks_bot:
            return {**where, "member": self.user.member_json()}
        permissions = _ORDINARY_MEMBER | Permissions(use_external_apps=not self.is_forced_private)
        guild = {"id": guild_id, "locale": self.guild_locale, "features": []}
        return {**where, "guild": guild, "member": self.user.member_json(str(permissions.value))}


def command_data(name: str, options: Mapping[str, Option]) -> Json:
    users = {str(value.id): value.json() for value in options.values() if isinstance(value, User)}
    kinds = {str: 3, int: 4, bool: 5, User: 6}
    given: list[Json] = [
        {"name": key, "type": kinds[type(value)], "value": str(value.id) if isinstance(value, User) else value}
        for key, value in options.items()
    ]
    name, *subcommands = name.split()
    for subcommand in subcommands:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"users": users}}
