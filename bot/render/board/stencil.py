"""Anti-aliased polygons, worked out once so that they can be laid over any part of a canvas."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import Self

from PIL import Image, ImageDraw

from bot.render.palette import Rgb, mix
from bot.render.sketch import Box, Xy

_BAND_PX = 64
_SCALE = 3
_LAYER_DEPTH = _SCALE**2


@dataclass(frozen=True, slots=True)
class Stencil:
    bands: Sequence[tuple[Xy, Image.Image]]
    """Each with its top left corner. They take a byte a pixel, and have their inks as an RGBA palette."""

    @classmethod
    def of(cls, layers: Sequence[tuple[Sequence[Xy], Rgb]]) -> Self:
        """Each polygon must lie at least a pixel inside the one before.

        So no pixel holds two edges, and one mask of depths serves them all.
        """
        enlarged = [[(round(x * _SCALE), round(y * _SCALE)) for x, y in each] for each, _ in layers]
        bands = []
        for left, top, right, bottom in _bands(layers[0][0]):
            depths = Image.new("L", ((right - left) * _SCALE, (bottom - top) * _SCALE))
            pen = ImageDraw.Draw(depths)
            for layer, corners in enumerate(enlarged, 1):
                pen.polygon([(x - left * _SCALE, y - top * _SCALE) for x, y in corners], layer * _LAYER_DEPTH)
            band = depths.reduce(_SCALE)
            band.putpalette(_inks_by_depth(*(color for _, color in layers)), "RGBA")
            bands.append(((left, top), band))
        return cls(bands)


@cache
def _inks_by_depth(*colors: Rgb) -> bytes:
    """RGBA: from clear to the first colour, and from each colour to the next."""
    shares = [depth / _LAYER_DEPTH for depth in range(1, _LAYER_DEPTH + 1)]
    rim = [(*colors[0], round(255 * share)) for share in (0, *shares)]
    inside = [(*mix(outer, inner, share), 255) for outer, inner in pairwise(colors) for share in shares]
    return bytes(chain(*rim, *inside))


def _bands(corners: Sequence[Xy]) -> Iterator[Box]:
    """Boxes that cover a polygon. For a thin diagonal they are a fraction of its bounding box."""
    top, bottom = math.floor(min(y for _, y in corners)), math.ceil(max(y for _, y in corners)) + 1
    reach: defaultdict[int, list[float]] = defaultdict(list)
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
        for band in range(int(min(y0, y1) - top) // _BAND_PX, int(max(y0, y1) - top) // _BAND_PX + 1):
            reach[band] += x0, x1
    for band, xs in reach.items():
        y = top + band * _BAND_PX
        yield math.floor(min(xs)) - 1, y, math.ceil(max(xs)) + 1, min(y + _BAND_PX, bottom)
