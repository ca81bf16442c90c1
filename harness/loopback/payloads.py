"""The things that Discord holds, and the JSON in which it describes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from typing import Any

from discord import Permissions

Json = dict[str, Any]

APPLICATION_ID = "1000"
BOT_USER = {"id": APPLICATION_ID, "username": "Backgammon", "discriminator": "0", "avatar": None, "bot": True}

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
TEXT_CHANNEL, DM, GROUP_DM, ANNOUNCEMENTS, FORUM = 0, 1, 3, 5, 15
ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 10, 11, 12
EVERY_PERMISSION = str(Permissions.all().value)

IN_SERVER, BOT_DM, OTHERS_DM = 0, 1, 2
"""An interaction's contexts."""
NO_GUILD = 0
"""A DM's server. By Discord's formula it falls to shard 0, as a DM's events do."""

USUAL_LOCALE = "en-US"
UPLOAD = "attachment://"

_LONG_AGO = "2020-01-01T00:00:00+00:00"
_MEMBERSHIP: Json = {"roles": [], "joined_at": _LONG_AGO, "flags": 0}
BOT_MEMBER = {"user": BOT_USER, **_MEMBERSHIP}


@dataclass(frozen=True)
class User:
    id: int

    def json(self) -> Json:
        return {"id": str(self.id), "username": f"member{self.id}", "discriminator": "0", "avatar": None}

    def member_json(self, permissions: str = EVERY_PERMISSION) -> Json:
        return {"user": self.json(), **_MEMBERSHIP, "permissions": permissions}


@dataclass(eq=False)
class Channel:
    id: int
    guild_id: int
    parent: Channel | None = None
    """Set for a thread."""
    name: str = ""
    kind: int = TEXT_CHANNEL
    is_hidden: bool = False
    """A private thread that the bot is not in. Interactions arrive from it all the same, and their tokens work."""
    is_archived: bool = False
    is_locked: bool = False
    is_deleted: bool = False
    recipients: tuple[User, ...] = ()
    """The people in a DM or a group DM."""
    lacks_bot: bool = False
    """Other people's DM, or a channel of a server that the bot is not in. Only interactions' tokens reach it."""
    without_external_apps: set[User] = field(default_factory=set, repr=False)
    """In a server that lacks the bot, the members whose every reply is forced to be private."""
    shard_ids: Iterator[int] = field(default_factory=count, repr=False)
    """In a server that lacks the bot, the shard of each interaction to come, modulo the number of shards."""
    history: list[Message] = field(default_factory=list, repr=False)
    """Every version of every public message, in the order that they appeared."""
    watchers: list[Callable[[Message], None]] = field(default_factory=list, repr=False)
    """Called with each public message that is posted, edited or deleted here, or in a thread of this channel."""

    @property
    def context(self) -> int:
        if self.guild_id != NO_GUILD:
            return IN_SERVER
        return OTHERS_DM if self.lacks_bot else BOT_DM

    @property
    def is_in_bots_server(self) -> bool:
        return self.context == IN_SERVER and not self.lacks_bot

    @property
    def messages(self) -> list[Message]:
        """The public messages as they now stand, oldest first."""
        latest = {message.id: message for message in self.history}
        return [message for message in latest.values() if not message.is_deleted]

    def show(self, message: Message) -> None:
        self.history.append(message)
        for watcher in (self.parent or self).watchers:
            watcher(message)

    def json(self) -> Json:
        if self.recipients:
            private = {"id": str(self.id), "type": self.kind, "recipients": [each.json() for each in self.recipients]}
            group = {"name": None, "icon": None, "owner_id": str(self.recipients[0].id)}
            return private | group if self.kind == GROUP_DM else private
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": self.name or f"channel-{self.id}"}
        if not self.parent:
            return {**common, "type": self.kind, "position": 0, "permission_overwrites": []}
        metadata = {
            "archived": self.is_archived,
            "locked": self.is_locked,
            "auto_archive_duration": 10080,
            "archive_timestamp": _LONG_AGO,
        }
        thread = {"parent_id": str(self.parent.id), "owner_id": APPLICATION_ID, "thread_metadata": metadata}
        return {**common, **thread, "type": self.kind, "message_count": 0, "member_count": 1}


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    size: int
    description: str = ""

    @property
    def links(self) -> Json:
        url = f"https://cdn.invalid/attachments/{self.id}/{self.name}"
        return {"url": url, "proxy_url": url}

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": self.size,
            "description": self.description,
            **self.links,
        }

    def media_json(self) -> Json:
        return {"id": str(self.id), "attachment_id": str(self.id), **self.links}


@dataclass(frozen=True, eq=False)
class Message:
    """One version of a message: an edit makes another with the same id."""

    id: int
    channel: Channel
    content: str = ""
    flags: int = 0
    components: list[Json] = field(default_factory=list, repr=False)
    """As they were sent, but each with an id."""
    attachments: tuple[Attachment, ...] = ()
    pings: frozenset[int] = frozenset()
    """The users whom it mentioned and was allowed to notify. An edit notifies nobody, so it changes nothing here."""
    is_deleted: bool = False
    """A deletion is a last, blank version."""
    shown_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    """When this version appeared."""
    is_edited: bool = False
    interaction_id: int | None = None
    """Of the interaction whose token posted it."""
    installer: User | None = None
    """The user whose install allowed that interaction."""

    @property
    def files(self) -> dict[str, int]:
        """Sizes by name."""
        return {each.name: each.size for each in self.attachments}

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
    def alt_texts(self) -> list[str]:
        return [each["description"] for each in self.pictures] or [each.description for each in self.attachments]

    @property
    def controls(self) -> list[Json]:
        return [part for part in self.parts if "custom_id" in part]

    def routed_to(self, name: str) -> list[Json]:
        """The buttons and menus whose custom id starts with that name."""
        return [control for control in self.controls if control["custom_id"].split(":")[0] == name]

    def json(self) -> Json:
        media = {UPLOAD + each.name: each.media_json() for each in self.attachments}
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": BOT_USER,
            "type": 0,
            "content": self.content,
            "flags": self.flags,
            "components": _resolved(self.components, media),
            "attachments": [] if self.flags & COMPONENTS_V2 else [each.json() for each in self.attachments],
            "timestamp": _LONG_AGO,
            "edited_timestamp": self.shown_at.isoformat() if self.is_edited else None,
            "embeds": [],
            "pinned": False,
            "tts": False,
            "mention_everyone": False,
            "mentions": [User(user_id).json() for user_id in self.pings],
            "mention_roles": [],
        }


def guild_json(guild_id: int, channels: list[Channel], locale: str) -> Json:
    return {
        "id": str(guild_id),
        "name": f"server-{guild_id}",
        "preferred_locale": locale,
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": EVERY_PERMISSION}],
        "members": [BOT_MEMBER],
        "channels": [channel.json() for channel in channels if not channel.parent],
        "threads": [each.json() for each in channels if each.parent and not (each.is_archived or each.is_hidden)],
    }


def _flattened(components: Iterable[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from _flattened(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def _resolved(value: object, media: dict[str, Json]) -> object:
    """With each reference to an upload replaced by that upload's links."""
    if isinstance(value, list):
        return [_resolved(each, media) for each in value]
    if isinstance(value, dict):
        return media.get(value.get("url", "")) or {key: _resolved(each, media) for key, each in value.items()}
    return value
