"""Members' names in pictures, as far as the font has their letters."""

import threading
import unicodedata
from functools import lru_cache

from PIL import ImageFont

from bot.render.text import open_font

_SIZE_PX = 30
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_UNASSIGNED = "\U0010ffff"

_of_thread = threading.local()


def font() -> ImageFont.FreeTypeFont:
    """A FreeType face must not be shared between threads."""
    if not hasattr(_of_thread, "font"):
        _of_thread.font = open_font(_SIZE_PX)
    face: ImageFont.FreeTypeFont = _of_thread.font
    return face


def drawable(name: str) -> str:
    """With ornamental letters made plain, and without its emoji. Empty if the font lacks its script."""
    plain = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(each for each in plain if not _is_ornament(each)).split())
    return kept if all(map(is_in_font, kept)) else ""


def _is_ornament(character: str) -> bool:
    category = unicodedata.category(character)
    is_unseen = category[0] == "C" or category == "Me" or character in _VARIATION_SELECTORS
    return is_unseen or (category[0] in "SP" and not is_in_font(character))


@lru_cache(maxsize=4096)
def is_in_font(character: str) -> bool:
    return bytes(font().getmask(character)) != bytes(font().getmask(_UNASSIGNED))
