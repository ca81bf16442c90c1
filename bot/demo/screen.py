"""What a member's screen shows, as JSON for the page. Ids go as strings: they are too long for JavaScript's numbers."""

from collections.abc import AsyncIterator
from io import BytesIO
from typing import Any

import discord
import simcord
from PIL import Image

from bot.chat.messages.words import small
from bot.chat.transport.history import parts_of
from bot.demo.awaited import Awaited, awaited
from bot.demo.chats import Chat, Context
from bot.demo.markup import Names, to_html
from bot.demo.stage import Room, Stage
from bot.demo.visit import Visit
from bot.language.catalogue import Catalogue
from engine.text import Language, Words, say

Json = dict[str, Any]

_PAGE = 50


class Screen:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.files: dict[str, discord.Attachment] = {}
        """Those that have been shown, by id."""

    async def describe(self, visit: Visit, language: Catalogue, oldest_id: int | None = None) -> Json:
        """With the latest page of messages, or all from `oldest_id` on if they are more."""
        stage, revision = self._stage, visit.live.revision
        waits, messages, names = (
            await awaited(visit.live, visit.member, visit.place),
            visit.messages,
            self._names(visit, language),
        )
        direct = visit.live.history(stage.chats.with_bot(visit.member))
        first = max(len(messages) - _PAGE, 0)
        if oldest_id:
            first = min(first, sum(each.id < oldest_id for each in messages))
        return {
            "revision": revision,
            "language": language.code,
            "now": stage.now,
            "member": str(visit.member.id),
            "members": [
                {"id": str(each.id), "name": each.name, "isOrganiser": each in stage.organisers}
                for each in stage.members
            ],
            "place": str(visit.place.id),
            "places": [_place(each, waits.get(each.id), language) for each in stage.rooms_of(visit.member)],
            "hasCommands": bool(visit.commands),
            "introduction": language.word(self._introduction(visit.place)),
            "newestDirect": next((str(each.id) for each in direct[-1:]), None),
            "earlier": str(messages[max(first - _PAGE, 0)].id) if first else None,
            "messages": [await self._message(each, visit.member, names, language) for each in messages[first:]],
        }

    def _introduction(self, room: Room) -> Words:
        if not isinstance(room, Chat):
            return ""
        if room.context is Context.BOT_DM:
            return say(
                "This is your DM with the bot, which nobody else sees. "
                "Try {learn}, {games}, or {challenge} to play the computer.",
                learn="/learn",
                games="/games",
                challenge="/challenge",
            )
        return say(
            "This is a group DM, outside any server. Only {name} has added the app to their account, so only {name} "
            "has commands here. The others play by buttons. To begin, view as {name} and send {challenge}.",
            name=self._stage.installer.name,
            challenge="/challenge",
        )

    def _names(self, visit: Visit, language: Language) -> Names:
        stage = self._stage
        return (
            *((each.mention, f"@{each.name}") for each in (*stage.members, *stage.regulars)),
            *((each.mention, f"@{each.name}") for each in [stage.bot.user] if each),
            *((each.mention, f"@{name.lstrip('@')}") for name, each in stage.guild.roles.items()),
            *((each.mention, f"#{each.name}") for each in stage.places),
            *(
                (f"<#{each.id}>", language.word(_title(each)))
                for each in (stage.chats.with_bot(visit.member), stage.friends)
            ),
        )

    async def _message(
        self, message: discord.Message, reader: simcord.MemberActor, names: Names, language: Language
    ) -> Json:
        is_notice = message.type is discord.MessageType.thread_created
        return {
            "id": str(message.id),
            "author": message.author.display_name,
            "isBot": message.author.bot,
            "at": message.created_at.timestamp(),
            "isPrivate": message.flags.ephemeral,
            "isNotice": is_notice,
            "mentionsReader": any(each.id == reader.id for each in message.mentions),
            "parts": [self._notice(message, names, language)]
            if is_notice
            else [each async for each in self._parts(message, names)],
        }

    def _notice(self, message: discord.Message, names: Names, language: Language) -> Json:
        """simcord gives the thread's name alone. The notice follows its thread, so it is of the last one before it."""
        thread_id = max(each.id for each in self._stage.places if each.id < message.id)
        mention = f"<#{thread_id}>"
        notice = say("{name} started a thread: {thread}", name=message.author.display_name, thread=mention)
        return _text(language.word(small(notice)), names)

    async def _parts(self, message: discord.Message, names: Names) -> AsyncIterator[Json]:
        if message.content:
            yield _text(message.content, names)
        if not message.flags.components_v2:  # That system shows only the uploads that a component points at.
            for attachment in message.attachments:
                yield await self._upload(attachment, attachment.description)
        uploads = {each.url: each for each in message.attachments}
        for part in parts_of(message.components):
            if isinstance(part, discord.TextDisplay):
                yield _text(part.content, names)
            elif isinstance(part, discord.MediaGalleryComponent):
                for item in part.items:
                    yield await self._upload(uploads[item.media.url], item.description)
            elif isinstance(part, discord.ActionRow):
                yield {"kind": "row", "controls": list(map(_control, part.children))}

    async def _upload(self, attachment: discord.Attachment, description: str | None) -> Json:
        self.files[str(attachment.id)] = attachment
        url = f"/files/{attachment.id}"
        if attachment.content_type != "image/png":
            return {"kind": "file", "url": url, "name": attachment.filename, "bytes": attachment.size}
        # Its size keeps its room while it loads, so that no button moves.
        with Image.open(BytesIO(await attachment.read())) as image:
            return {
                "kind": "picture",
                "url": url,
                "alt": description or "",
                "width": image.width,
                "height": image.height,
            }


def _text(text: str, names: Names) -> Json:
    return {"kind": "text", "html": to_html(text, names)}


def _control(control: Any) -> Json:
    common = {"id": control.custom_id, "isDisabled": control.disabled}
    if isinstance(control, discord.SelectMenu):
        options = [{"label": each.label, "detail": each.description, "value": each.value} for each in control.options]
        return common | {"label": control.placeholder, "options": options}
    return common | {"label": control.label, "emoji": control.emoji and str(control.emoji), "style": control.style.name}


def _title(room: Room) -> Words:
    if isinstance(room, Chat):
        # Translators: the names of two chats, which have little room.
        return say("DM with the bot") if room.context is Context.BOT_DM else say("Friends")
    return room.name or ""


def _kind(room: Room) -> str:
    if isinstance(room, Chat):
        return "direct" if room.context is Context.BOT_DM else "group"
    return "thread" if room.is_thread else "channel"


def _place(place: Room, wanted: Awaited | None, language: Language) -> Json:
    return {
        "id": str(place.id),
        "name": language.word(_title(place)),
        "kind": _kind(place),
        "awaited": wanted
        and {
            "member": str(wanted.user_id),
            "name": language.word(wanted.name),
            "isTurn": wanted.is_turn,
            "question": wanted.question,
            "message": wanted.message_id and str(wanted.message_id),
        },
    }
