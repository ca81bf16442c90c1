"""A message as a plain value."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from bot.chat.transport.routing import Target

ROW_WIDTH = 5


class Style(Enum):
    PLAIN = "secondary"
    PRIMARY = "primary"
    SUCCESS = "success"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: Target
    style: Style = Style.PLAIN
    disabled: bool = False
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    options: dict[Target, str]
    """Each with its label. They differ only in their last number."""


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
    is_classic: bool = False
    """Use the older system even with a picture. All its text then stands above that, and it has five rows of buttons.

    Only such a message has text in its push notification, and keeps its picture through an edit that has none.
    """
    name: str = ""
    """For a post that must not appear twice. Its picture's file is called so, which tells a copy in the channel."""

    @property
    def uses_layout(self) -> bool:
        return self.is_layout or (self.picture is not None and not self.is_classic)

    @property
    def file_name(self) -> str:
        return f"{self.name or 'board'}.png"

    @property
    def panels(self) -> dict[str, tuple[str, Picture]]:
        """Each caption and picture, by file name."""
        first = {self.file_name: (self.text, self.picture)} if self.picture else {}
        return first | ({"second.png": self.second} if self.second else {})


def rows_of(buttons: Iterable[Button], width: int = ROW_WIDTH) -> list[Row]:
    """As few rows as `width` allows, evened out so that no button is left alone."""
    items = list(buttons)
    width = math.ceil(len(items) / math.ceil(len(items) / width)) if items else width
    return [items[start : start + width] for start in range(0, len(items), width)]
