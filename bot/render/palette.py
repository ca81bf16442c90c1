"""Colours, and the fixed sets of them that let a picture be stored at one byte a pixel."""

import math
from collections.abc import Iterable
from itertools import chain, combinations

from PIL import Image

Rgb = tuple[int, int, int]

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)

_ENTRIES = 256
# Coarse shares come first, so that every pair of colours has some blend before the entries run out.
_SHARES = (1 / 2, 1 / 4, 3 / 4, 1 / 8, 7 / 8, 3 / 8, 5 / 8)
# Pillow matches colours at six bits a channel, so a blend any nearer could displace a flat colour.
_MIN_DISTANCE = 11


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


class Palette:
    """Some flat colours and the blends that their anti-aliased edges need. Threads may share one."""

    def __init__(self, colors: Iterable[Rgb]) -> None:
        entries = list(dict.fromkeys(colors))
        pairs = list(combinations(entries, 2))
        for blend in (mix(start, end, share) for share in _SHARES for start, end in pairs):
            if len(entries) == _ENTRIES:
                break
            if all(math.dist(blend, entry) >= _MIN_DISTANCE for entry in entries):
                entries.append(blend)
        self._reference = Image.new("P", (1, 1))
        self._reference.putpalette(bytes(chain.from_iterable(entries)))

    def index(self, image: Image.Image) -> Image.Image:
        """An RGB image in this palette's nearest colours, undithered because noise does not compress."""
        return image.quantize(palette=self._reference, dither=Image.Dither.NONE)
