"""The things that Discord holds, and the JSON in which it describes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions

Json = dict[str, Any]

APPLICATION_ID = "1000"
BOT_USER = {"id": APPLICATION_ID, "username": "Backgammon", "discriminator": "0", "avatar": None, "bot": True}

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
TEXT_CHANNEL, PUBLIC_THREAD = 0, 11
EVERY_PERMISSION = str(Permissions.all().value)

_LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class User:
    id: int

    def json(self) -> Json:
        return {"id": str(self.id), "username": f"member{self.id}", "discriminator": "0", "avatar": None}

    def member_json(self) -> Json:
        return {"user": self.json(), "roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": EVERY_PERMISSION}


@dataclass(eq=False)
class Channel:
    id: int
    guild_id: int
    parent: Channel | None = None
    """Set for a thread."""
    history: list[Message] = field(default_factory=list, repr=False)
    """Every version of every public message, in the order that they appeared."""
    watchers: list[Callable[[Message], None]] = field(default_factory=list, repr=False)
    """Called with each public message that is posted or edited here, or in a thread of this channel."""

    @property
    def messages(self) -> list[Message]:
        """The public messages as they now stand, oldest first."""
        return list({message.id: message for message in self.history}.values())

    def show(self, message: Message) -> None:
        self.history.append(message)
        for watcher in (self.parent or self).watchers:
            watcher(message)

    def json(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": f"channel-{self.id}"}
        if not self.parent:
            return {**common, "type": TEXT_CHANNEL, "position": 0, "permission_overwrites": []}
        metadata = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": _LONG_AGO}
        thread = {"parent_id": str(self.parent.id), "owner_id": APPLICATION_ID, "thread_metadata": metadata}
        return {**common, **thread, "type": PUBLIC_THREAD, "message_count": 0, "member_count": 1}


@dataclass(frozen=True, eq=False)
class Message:
    """One version of a message: an edit makes another with the same id."""

    id: int
    channel: Channel
    content: str = ""
    flags: int = 0
    components: list[Json] = field(default_factory=list, repr=False)
    files: dict[str, int] = field(default_factory=dict)
    """Sizes by name."""

    @property
    def is_private(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def parts(self) -> list[Json]:
        """Every component, however deeply nested."""
        return list(_flattened(self.components))

    @property
    def text(self) -> str:
        return self.content or "\n".join(part["content"] for part in self.parts if "content" in part)

    @property
    def pictures(self) -> list[Json]:
        return [item for part in self.parts for item in part.get("items", ())]

    @property
    def controls(self) -> list[Json]:
        return [part for part in self.parts if "custom_id" in part]

    def routed_to(self, name: str) -> list[Json]:
        """The buttons and menus whose custom id starts with that name."""
        return [control for control in self.controls if control["custom_id"].split(":")[0] == name]

    def json(self) -> Json:
        attachments = [
            {"id": str(self.id + index), "filename": name, "size": size, "url": name, "proxy_url": name}
            for index, (name, size) in enumerate(self.files.items())
        ]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": BOT_USER,
            "type": 0,
            "content": self.content,
            "flags": self.flags,
            "components": self.components,
            "attachments": attachments,
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
            "embeds": [],
            "pinned": False,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }


def guild_json(guild_id: int, channels: list[Channel]) -> Json:
    return {
        "id": str(guild_id),
        "name": f"server-{guild_id}",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": EVERY_PERMISSION}],
        "members": [{"user": BOT_USER, "roles": [], "joined_at": _LONG_AGO, "flags": 0}],
        "channels": [channel.json() for channel in channels if not channel.parent],
        "threads": [channel.json() for channel in channels if channel.parent],
    }


def _flattened(components: Iterable[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from _flattened(component.get("components", ()))
