"""A message as a plain value."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum

from bot.chat.transport.routing import Target

ROW_WIDTH = MOST_ROWS = 5
MENU_OPTIONS = 25

_PHONE_PX = 320
"""The width of a message on a 390-pixel screen. Discord wraps a row that is wider."""
_LEAST_BUTTON_PX, _PADDING_PX, _GAP_PX, _EMOJI_PX = 56, 24, 8, 24
_WIDE_PX, _NARROW_PX = 8, 4.5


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
    as_text: Callable[[], str] | None = field(default=None, compare=False)
    """Markdown that does better than the alt text where no picture can be uploaded."""


@dataclass(frozen=True, slots=True)
class Pings:
    users: Sequence[int]
    by: int | None = field(kw_only=True)
    """The member whose doing this is. Nobody is notified until the `Sender` has counted it against their limit.

    None only where no member can ask for it again: a match's own turn, or a call that the club makes by itself.
    """

    @property
    def cleared(self) -> Sequence[int]:
        return self.users if self.by is None else ()


NOBODY = Pings((), by=None)


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    picture: Picture | None = None
    footer: str = ""
    rows: Sequence[Row] = ()
    pings: Pings = NOBODY
    """The only users whom this message may notify."""
    file: tuple[str, bytes] | None = None
    """A name and its content, for a post without a picture."""
    is_layout: bool = False
    """Use the newer component system even without a picture: it holds 4,000 characters, not 2,000."""
    is_classic: bool = False
    """Use the older system even with a picture. All its text then stands above that, and it has five rows of buttons.

    Only such a message has text in its push notification, and keeps its picture through an edit that has none.
    """
    drops_picture: bool = False
    """As an edit, take the message's picture off, even from one in the older system."""
    name: str = ""
    """For a post that must not appear twice. Its picture's file is called so, which tells a copy in the channel."""

    @property
    def uses_layout(self) -> bool:
        return self.is_layout or (self.picture is not None and not self.is_classic)

    @property
    def file_name(self) -> str:
        return f"{self.name or 'board'}.png"


def rows_of(buttons: Iterable[Button], width: int = ROW_WIDTH) -> list[Row]:
    """As few rows as `width` allows, evened out so that no button is left alone."""
    items = list(buttons)
    width = math.ceil(len(items) / math.ceil(len(items) / width)) if items else width
    return [items[start : start + width] for start in range(0, len(items), width)]


def phone_rows(buttons: Sequence[Button]) -> list[Row]:
    """In order, in as few rows as a phone shows without wrapping any, and evened out where that takes no more."""
    widths = [_width_px(button) for button in buttons]

    def packed(most: int) -> list[Row]:
        rows: list[list[Button]] = []
        room = 0.0
        for button, width in zip(buttons, widths, strict=True):
            if width > room or len(rows[-1]) == most:
                rows.append([])
                room = _PHONE_PX
            rows[-1].append(button)
            room -= width + _GAP_PX
        return list(rows)

    return min(map(packed, range(1, ROW_WIDTH + 1)), key=len)


def _width_px(button: Button) -> float:
    """An estimate, a little on the wide side."""
    label = sum(_NARROW_PX if each in " /()fr" else _WIDE_PX for each in button.label)
    return max(label + _PADDING_PX + _EMOJI_PX * bool(button.emoji), _LEAST_BUTTON_PX)
