"""What a post or an edit makes of a message, whichever route it came by."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from harness.loopback.calls import Call
from harness.loopback.payloads import COMPONENTS_V2, EPHEMERAL, Attachment, Channel, Json, Message
from harness.loopback.responses import Rejected
from harness.loopback.routes.validation import message_error
from harness.loopback.world import World


def create(world: World, call: Call) -> Message:
    blank = Message(world.next_id(), channel_of(call), flags=(call.body.get("flags") or 0) & EPHEMERAL)
    if cause := call.interaction:
        flags = EPHEMERAL if cause.is_forced_private else blank.flags
        blank = replace(blank, flags=flags, interaction_id=cause.id, installer=cause.installer)
    message = _updated(blank, call, world.next_id)
    return _store(world, replace(message, pings=_pinged(message.text, call.body.get("allowed_mentions"))), call)


def edit(world: World, message: Message, call: Call) -> Message:
    if message.channel.is_archived and not message.is_private:
        raise Rejected(400, 50083, "Thread is archived")
    edited = replace(_updated(message, call, world.next_id), shown_at=datetime.now(UTC), is_edited=True)
    return _store(world, edited, call)


def channel_of(call: Call) -> Channel:
    if not call.channel or call.channel.is_deleted:
        raise Rejected(404, 10003, "Unknown Channel")
    return call.channel


def stored(world: World, message_id: int) -> Message:
    if message := world.messages.get(message_id):
        return message
    raise Rejected(404, 10008, "Unknown Message")


def _store(world: World, message: Message, call: Call) -> Message:
    if error := message_error(message):
        raise Rejected(400, 50035, error)
    if call.interaction:
        call.interaction.note(message)
    world.keep(message)
    return message


def _updated(message: Message, call: Call, next_id: Callable[[], int]) -> Message:
    """What an edit leaves out is kept, and no flag is ever taken back."""
    body = call.body
    flags = message.flags | (body.get("flags") or 0) & ~EPHEMERAL
    kept = [each for each in _kept(message, body, is_layout=bool(flags & COMPONENTS_V2)) if each.name not in call.files]
    described = {each.get("filename"): each.get("description") or "" for each in body.get("attachments") or ()}
    changed = replace(
        message,
        content=body.get("content", message.content) or "",
        components=body.get("components", message.components) or [],
        flags=flags,
        attachments=(
            *kept,
            *(Attachment(next_id(), name, size, described.get(name, "")) for name, size in call.files.items()),
        ),
    )
    return replace(changed, components=_numbered(changed))


def _kept(message: Message, body: Json, *, is_layout: bool) -> list[Attachment]:
    """New components can point at an old upload only if the edit lists it by both its id and its name."""
    needs_name = is_layout and "components" in body
    if "attachments" not in body:
        return [] if needs_name else list(message.attachments)
    names = {int(each["id"]): each.get("filename") for each in body["attachments"] or ()}
    listed = [each for each in message.attachments if each.id in names]
    return [each for each in listed if not needs_name or names[each.id] == each.name]


def _numbered(message: Message) -> list[Json]:
    """A component keeps the id that it was given, and any other gets the next that is free."""
    taken = {part.get("id") for part in message.parts}
    free = (number for number in count(1) if number not in taken)

    def numbered(part: Json) -> Json:
        part = {**part, "id": part.get("id") or next(free)}
        if "components" in part:
            part["components"] = [numbered(each) for each in part["components"]]
        if "accessory" in part:
            part["accessory"] = numbered(part["accessory"])
        return part

    return [numbered(each) for each in message.components]


def _pinged(text: str, allowed: Json | None) -> frozenset[int]:
    mentioned = frozenset(map(int, re.findall(r"<@!?(\d+)>", text)))
    if allowed is None or "users" in (allowed.get("parse") or ()):
        return mentioned
    return mentioned & set(map(int, allowed.get("users") or ()))
