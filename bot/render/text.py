"""Lettering in the font that Pillow bundles, so that every machine draws the same. It covers ASCII."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.render.palette import Rgb

# Drawing large and reducing evens out the hinting, and allows a stroke of less than a pixel.
_SCALE = 3
# The font has only a regular weight, which fades when a phone shrinks the picture.
_STROKE_PER_SIZE = 0.024


@lru_cache(maxsize=768)
def text_mask(text: str, size_px: int) -> Image.Image:
    """How much of each pixel `text` covers, with the middle of a digit at half height. Do not modify it."""
    # A FreeType face must not be shared between threads.
    font = ImageFont.load_default(size_px * _SCALE)
    stroke = size_px * _SCALE * _STROKE_PER_SIZE
    # The stroke eats into the font's already narrow space.
    text = text.replace(" ", "  ")
    left, _, right, _ = font.getbbox(text, anchor="ls")
    digit_height = -font.getbbox("1", anchor="ls")[1]
    width, height = right - left + 2 * (stroke + _SCALE), size_px * _SCALE * 1.3
    mask = Image.new("L", (round(width), round(height)))
    origin = (stroke + _SCALE - left, (height + digit_height) / 2)
    ImageDraw.Draw(mask).text(origin, text, 255, font, anchor="ls", stroke_width=stroke)
    return mask.reduce(_SCALE)


def lettering(text: str, size_px: int, color: Rgb) -> Image.Image:
    """`text` as an RGBA sprite, to be placed by its centre."""
    mask = text_mask(text, size_px)
    sprite = Image.new("RGBA", mask.size, color)
    sprite.putalpha(mask)
    return sprite
