"""A post as discord.py's arguments."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.chat.transport.post import Button, Menu, Post
from bot.chat.transport.user_text import shown


def send_arguments(post: Post, **extra: object) -> dict[str, Any]:
    arguments = _arguments(post, layout=post.uses_layout) | extra
    return {name: value for name, value in arguments.items() if value}


def edit_arguments(post: Post, *, was_layout: bool = False) -> dict[str, Any]:
    """A message that once had a picture keeps the newer component system: Discord allows no way back."""
    arguments = _arguments(post, layout=was_layout or post.uses_layout)
    if (files := arguments.pop("files")) or post.drops_picture or not post.is_classic:
        arguments["attachments"] = files
    return arguments


def _arguments(post: Post, *, layout: bool) -> dict[str, Any]:
    view = _layout_view(post) if layout else _plain_view(post)
    if view:
        # Clicks are routed by custom id. A stopped view is never stored, so it can neither leak nor expire.
        view.stop()
    files = []
    if post.picture:
        files.append(discord.File(BytesIO(post.picture.png), post.file_name, description=post.picture.alt_text))
    if post.file:
        files.append(discord.File(BytesIO(post.file[1]), post.file[0]))
    return {
        "content": None if layout else shown("\n".join(filter(None, (post.text, post.footer)))),
        "view": view,
        "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in post.pings.cleared]
        ),
    }


def _plain_view(post: Post) -> ui.View | None:
    if not any(post.rows):
        return None
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, post.rows)):
        for control in row:
            view.add_item(_item(control, number))
    return view


def _layout_view(post: Post) -> ui.LayoutView:
    parts: list[ui.Item[Any]] = [ui.TextDisplay(shown(post.text))]
    if post.picture:
        image = discord.MediaGalleryItem(f"attachment://{post.file_name}", description=post.picture.alt_text)
        parts.append(ui.MediaGallery(image))
    if post.footer:
        parts.append(ui.TextDisplay(shown(post.footer)))
    parts += [ui.ActionRow(*map(_item, row)) for row in post.rows if row]
    view = ui.LayoutView(timeout=None)
    for part in parts:  # With no container around them: its padding would cost the board a sixth of a phone's width.
        view.add_item(part)
    return view


def _item(control: Button | Menu, row: int | None = None) -> ui.Item[Any]:
    if isinstance(control, Menu):
        [custom_id] = {str(each.without_last) for each in control.options}
        options = [
            discord.SelectOption(label=label, value=str(each.numbers[-1])) for each, label in control.options.items()
        ]
        return ui.Select(custom_id=custom_id, placeholder=control.placeholder, options=options, row=row)
    return ui.Button(
        label=control.label,
        custom_id=str(control.target),
        style=discord.ButtonStyle[control.style.value],
        disabled=control.disabled,
        emoji=control.emoji,
        row=row,
    )
