"""Lettering in the bundled Noto Sans, so that every machine draws the same. It has Latin, Greek and Cyrillic."""

import math
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.render.palette import Rgb

_FILE = Path(__file__).parent / "fonts/NotoSans-Bold.ttf"
# Drawing large and reducing evens out the hinting.
_SCALE = 3


def open_font(size_px: int) -> ImageFont.FreeTypeFont:
    """A new one each time, since a FreeType face must not be shared between threads."""
    return ImageFont.truetype(_FILE, size_px, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=768)
def text_mask(text: str, size_px: int, room_px: float = math.inf) -> Image.Image:
    """How much of each pixel `text` covers, with the middle of a digit at half height. Do not modify it.

    Text that would be wider than `room_px` is drawn smaller.
    """
    font = _fitting_font(text, size_px, room_px)
    left, _, right, _ = font.getbbox(text, anchor="ls")
    digit_height = -font.getbbox("1", anchor="ls")[1]
    mask = Image.new("L", (round(right - left) + 2 * _SCALE, round(font.size * 1.3)))
    ImageDraw.Draw(mask).text((_SCALE - left, (mask.height + digit_height) / 2), text, 255, font, anchor="ls")
    return mask.reduce(_SCALE)


def fitted_size(text: str, size_px: int, room_px: float) -> float:
    """The size at which `text_mask` draws it."""
    return _fitting_font(text, size_px, room_px).size / _SCALE


def lettering(text: str, size_px: int, color: Rgb, room_px: float = math.inf) -> Image.Image:
    """`text` as an RGBA sprite, to be placed by its centre."""
    mask = text_mask(text, size_px, room_px)
    sprite = Image.new("RGBA", mask.size, color)
    sprite.putalpha(mask)
    return sprite


def _fitting_font(text: str, size_px: int, room_px: float) -> ImageFont.FreeTypeFont:
    font = open_font(size_px * _SCALE)
    # Hinting rounds each letter's width, so the first guess may still be too wide.
    while (width := font.getlength(text) / _SCALE) > room_px and font.size > _SCALE:
        font = open_font(max(math.floor(font.size * room_px / width), _SCALE))
    return font
