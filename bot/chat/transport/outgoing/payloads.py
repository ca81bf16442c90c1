"""A post as discord.py's arguments."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.chat.transport.outgoing.wording import Worded
from bot.chat.transport.post import Button, Menu
from bot.chat.transport.user_text import shown
from engine.text import Language


def send_arguments(form: Worded, **extra: object) -> dict[str, Any]:
    arguments = _arguments(form, layout=form.uses_layout) | extra
    return {name: value for name, value in arguments.items() if value}


def edit_arguments(form: Worded, *, was_layout: bool = False) -> dict[str, Any]:
    """A message that once had a picture keeps the newer component system: Discord allows no way back."""
    arguments = _arguments(form, layout=was_layout or form.uses_layout)
    # A picture that has given way to text is taken off, even from a message in the older system.
    if (files := arguments.pop("files")) or form.post.picture or not form.post.is_classic:
        arguments["attachments"] = files
    return arguments


def _arguments(form: Worded, *, layout: bool) -> dict[str, Any]:
    post, view = form.post, _layout_view(form) if layout else _plain_view(form)
    if view:
        # Clicks are routed by custom id. A stopped view is never stored, so it can neither leak nor expire.
        view.stop()
    files = []
    if form.png:
        files.append(discord.File(BytesIO(form.png), post.file_name, description=form.alt_text))
    if post.file:
        files.append(discord.File(BytesIO(post.file[1]), post.file[0]))
    return {
        "content": None if layout else shown("\n".join(filter(None, (form.text, form.footer)))) + form.signature,
        "view": view,
        "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in post.pings.cleared]
        ),
    }


def _plain_view(form: Worded) -> ui.View | None:
    if not form.rows:
        return None
    view = ui.View(timeout=None)
    for number, row in enumerate(form.rows):
        for control in row:
            view.add_item(_item(control, form.language, number))
    return view


def _layout_view(form: Worded) -> ui.LayoutView:
    parts: list[ui.Item[Any]] = [ui.TextDisplay(shown(form.text) + form.signature)]
    if form.png:
        image = discord.MediaGalleryItem(f"attachment://{form.post.file_name}", description=form.alt_text)
        parts.append(ui.MediaGallery(image))
    if form.footer:
        parts.append(ui.TextDisplay(shown(form.footer)))
    parts += [ui.ActionRow(*(_item(each, form.language) for each in row)) for row in form.rows]
    view = ui.LayoutView(timeout=None)
    for part in parts:  # With no container around them: its padding would cost the board a sixth of a phone's width.
        view.add_item(part)
    return view


def _item(control: Button | Menu, language: Language, row: int | None = None) -> ui.Item[Any]:
    if isinstance(control, Menu):
        [custom_id] = {str(each.without_last) for each in control.options}
        options = [
            discord.SelectOption(label=language.word(label), value=str(each.numbers[-1]))
            for each, label in control.options.items()
        ]
        return ui.Select(custom_id=custom_id, placeholder=language.word(control.placeholder), options=options, row=row)
    return ui.Button(
        label=language.word(control.label),
        custom_id=str(control.target),
        style=discord.ButtonStyle[control.style.value],
        disabled=control.disabled,
        emoji=control.emoji,
        row=row,
    )
