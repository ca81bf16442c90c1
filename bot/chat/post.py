"""A message as a plain value, and its translation into discord.py's arguments."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.user_text import shown
from bot.render.board.alt_text import describe_board
from bot.render.board.drawing import draw_board
from bot.render.board.scene import Scene

ROW_WIDTH = 5

Route = tuple[str | int, ...]
"""A handler's name and its numbers. They travel in the custom id, and so outlive the process."""


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: Route
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """The chosen option's number reaches the handler as its last argument."""

    placeholder: str
    route: Route
    options: dict[int, str]


Row = Sequence[Button | Menu]


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt_text: str


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    picture: Picture | None = None
    footer: str = ""
    rows: Sequence[Row] = ()
    pings: Sequence[int] = ()
    """The only users whom this message may notify."""
    second: tuple[str, Picture] | None = None
    """Another caption and picture, below the first: side by side, a phone would crop both."""
    file: tuple[str, bytes] | None = None
    """A name and its content, for a post without a picture."""
    is_layout: bool = False
    """Use the newer component system even without a picture: it holds 4,000 characters, not 2,000."""

    @property
    def panels(self) -> dict[str, tuple[str, Picture]]:
        """Each caption and picture, by file name."""
        first = {"board.png": (self.text, self.picture)} if self.picture else {}
        return first | ({"second.png": self.second} if self.second else {})


async def board_picture(scene: Scene) -> Picture:
    png = await asyncio.get_running_loop().run_in_executor(_board_thread(), draw_board, scene)
    return Picture(png, describe_board(scene))


@cache
def _board_thread() -> ThreadPoolExecutor:
    """One only: more would fight the event loop and the database for the GIL, and delay every answer."""
    return ThreadPoolExecutor(1, "boards")


def rows_of(buttons: Iterable[Button], width: int = ROW_WIDTH) -> list[Row]:
    """As few rows as `width` allows, evened out so that no button is left alone."""
    items = list(buttons)
    width = math.ceil(len(items) / math.ceil(len(items) / width)) if items else width
    return [items[start : start + width] for start in range(0, len(items), width)]


def send_arguments(post: Post, **extra: object) -> dict[str, Any]:
    arguments = _arguments(post, layout=post.is_layout or post.picture is not None) | extra
    return {name: value for name, value in arguments.items() if value}


def edit_arguments(post: Post, *, was_layout: bool = False) -> dict[str, Any]:
    """A message that once had a picture keeps the newer component system: Discord allows no way back."""
    arguments = _arguments(post, layout=was_layout or post.is_layout or post.picture is not None)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def _arguments(post: Post, *, layout: bool) -> dict[str, Any]:
    view = _layout_view(post) if layout else _plain_view(post)
    if view:
        # Clicks are routed by custom id. A stopped view is never stored, so it can neither leak nor expire.
        view.stop()
    pictures = {name: picture for name, (_, picture) in post.panels.items()}
    files = [discord.File(BytesIO(each.png), name, description=each.alt_text) for name, each in pictures.items()]
    if post.file:
        files.append(discord.File(BytesIO(post.file[1]), post.file[0]))
    return {
        "content": None if layout else shown("\n".join(filter(None, (post.text, post.footer)))),
        "view": view,
        "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in post.pings]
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
    parts: list[ui.Item[Any]] = [] if post.picture else [ui.TextDisplay(shown(post.text))]
    for name, (caption, picture) in post.panels.items():
        image = discord.MediaGalleryItem(f"attachment://{name}", description=picture.alt_text)
        parts += [ui.TextDisplay(shown(caption)), ui.MediaGallery(image)]
    if post.footer:
        parts.append(ui.TextDisplay(shown(post.footer)))
    parts += [ui.ActionRow(*map(_item, row)) for row in post.rows if row]
    view = ui.LayoutView(timeout=None)
    for part in parts:  # With no container around them: its padding would cost the board a sixth of a phone's width.
        view.add_item(part)
    return view


def _item(control: Button | Menu, row: int | None = None) -> ui.Item[Any]:
    custom_id = ":".join(map(str, control.route))
    if isinstance(control, Menu):
        options = [discord.SelectOption(label=label, value=str(key)) for key, label in control.options.items()]
        return ui.Select(custom_id=custom_id, placeholder=control.placeholder, options=options, row=row)
    return ui.Button(
        label=control.label,
        custom_id=custom_id,
        style=control.style,
        disabled=control.disabled,
        emoji=control.emoji,
        row=row,
    )
