"""A message as a plain value."""

from __future__ import annotations

import math
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from hashlib import blake2b

from bot.chat.transport.routing import Target
from engine.text import Language, Words

ROW_WIDTH = MOST_ROWS = 5
MENU_OPTIONS = 25

_PHONE_PX = 320
"""The width of a message on a 390-pixel screen. Discord wraps a row that is wider."""
_LEAST_BUTTON_PX, _PADDING_PX, _GAP_PX, _EMOJI_PX = 56, 24, 8, 24
_LETTER_PX, _CAPITAL_PX = 8, 10.5
_OTHER_WIDTHS_PX = {**dict.fromkeys(" /()frtiljIıιί", 4.5), **dict.fromkeys("mwжмшщфюыψω", 11), "…": 14}
_UNSEEN = "\u200b\u200c\u200d\u2060"
SIGNATURE_LENGTH = 17


class Style(Enum):
    PLAIN = "secondary"
    PRIMARY = "primary"
    SUCCESS = "success"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: Words
    target: Target
    style: Style = Style.PLAIN
    disabled: bool = False
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: Words
    options: Mapping[Target, Words]
    """Each with its label. They differ only in their last number."""


Row = Sequence[Button | Menu]
Flow = Callable[[Language], Sequence[Row]]
"""Rows that are laid out once the widths of their labels are known."""


@dataclass(frozen=True, slots=True)
class Picture:
    draw: Callable[[Language], Awaitable[bytes]]
    """Gives a PNG."""
    alt_text: Words
    as_text: Callable[[Language], str] | None = None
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
    text: Words
    picture: Picture | None = None
    footer: Words = ""
    rows: Sequence[Row | Flow] = ()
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
    name: str = ""
    """For a post that must not appear twice. Its picture's file, or else its signature, tells a copy in the channel."""

    @property
    def uses_layout(self) -> bool:
        return self.is_layout or (self.picture is not None and not self.is_classic)

    @property
    def file_name(self) -> str:
        return f"{self.name or 'board'}.png"

    @property
    def signature(self) -> str:
        """Its name's hash, in characters that take no room. The space keeps them out of a link that ends the text."""
        if not self.name:
            return ""
        digest = int.from_bytes(blake2b(self.name.encode(), digest_size=4).digest())
        return " " + "".join(_UNSEEN[digest >> 2 * place & 3] for place in range(SIGNATURE_LENGTH - 1))


def unsigned(text: str) -> str:
    """A message's text as people see it."""
    return re.sub(f" [{_UNSEEN}]{{{SIGNATURE_LENGTH - 1}}}", "", text)


def rows_of(buttons: Iterable[Button], width: int = ROW_WIDTH) -> list[Row]:
    """As few rows as `width` allows, evened out so that no button is left alone."""
    items = list(buttons)
    width = math.ceil(len(items) / math.ceil(len(items) / width)) if items else width
    return [items[start : start + width] for start in range(0, len(items), width)]


def flowing(buttons: Sequence[Button]) -> Flow:
    return partial(phone_rows, buttons)


def phone_rows(buttons: Sequence[Button], language: Language) -> list[Row]:
    """In order, in as few rows as a phone shows without wrapping any, and evened out where that takes no more."""
    widths = [_width_px(button, language) for button in buttons]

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


def _width_px(button: Button, language: Language) -> float:
    """An estimate, a little on the wide side."""
    label = sum(
        _OTHER_WIDTHS_PX.get(each, _CAPITAL_PX if each.isupper() else _LETTER_PX)
        for each in language.word(button.label)
    )
    return max(label + _PADDING_PX + _EMOJI_PX * bool(button.emoji), _LEAST_BUTTON_PX)
