"""A picture kept at one byte a pixel, in which only the patches being painted pass through full colour."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

from PIL import Image, ImageDraw

from bot.render.palette import Palette, Rgb, mix
from bot.render.sketch import Box, Xy
from bot.render.text import text_mask

_BAND_PX = 64
_POLYGON_SCALE = 3
_LAYER_DEPTH = _POLYGON_SCALE**2


@dataclass(frozen=True, slots=True)
class Canvas:
    image: Image.Image
    palette: Palette

    @classmethod
    def blank(cls, size: tuple[int, int], color: Rgb, palette: Palette) -> Canvas:
        return cls(palette.index(Image.new("RGB", (1, 1), color)).resize(size), palette)

    def copy(self) -> Canvas:
        return Canvas(self.image.copy(), self.palette)

    def fill(self, box: Box, color: Rgb) -> None:
        self._put(Image.new("RGB", (box[2] - box[0], box[3] - box[1]), color), box)

    def paste(self, patch: Canvas, centre: Xy) -> None:
        """Copy in an opaque patch that has the same palette. Nothing is blended, so this is the fast way."""
        self.image.paste(patch.image, _around(centre, patch.image))

    def stamp(self, sprite: Image.Image, centre: Xy) -> None:
        """Blend in an RGBA sprite."""
        self._blend(sprite, sprite, centre)

    def write(self, text: str, centre: Xy, size_px: int, color: Rgb) -> None:
        self._blend(color, text_mask(text, size_px), centre)

    def polygons(self, layers: Sequence[tuple[Sequence[Xy], Rgb]]) -> None:
        """Blend in anti-aliased polygons, each of which lies at least a pixel inside the one before.

        So no pixel holds two edges, and one mask of depths serves them all.
        """
        enlarged = [[(round(x * _POLYGON_SCALE), round(y * _POLYGON_SCALE)) for x, y in each] for each, _ in layers]
        inks = _inks_by_depth(*(color for _, color in layers))
        for box in _bands(layers[0][0]):
            patch, left, top = self._take(box), box[0] * _POLYGON_SCALE, box[1] * _POLYGON_SCALE
            depths = Image.new("L", (patch.width * _POLYGON_SCALE, patch.height * _POLYGON_SCALE))
            pen = ImageDraw.Draw(depths)
            for layer, corners in enumerate(enlarged, 1):
                pen.polygon([(x - left, y - top) for x, y in corners], layer * _LAYER_DEPTH)
            depths = depths.reduce(_POLYGON_SCALE)
            depths.putpalette(inks, "RGBA")
            sprite = depths.convert("RGBA")
            patch.paste(sprite, mask=sprite)
            self._put(patch, box)

    def _blend(self, paint: Image.Image | Rgb, mask: Image.Image, centre: Xy) -> None:
        box = _around(centre, mask)
        patch = self._take(box)
        patch.paste(paint, mask=mask)
        self._put(patch, box)

    def _take(self, box: Box) -> Image.Image:
        return self.image.crop(box).convert("RGB")

    def _put(self, patch: Image.Image, box: Box) -> None:
        self.image.paste(self.palette.index(patch), box)


@cache
def _inks_by_depth(*colors: Rgb) -> bytes:
    """RGBA: from clear to the first colour, and from each colour to the next."""
    shares = [depth / _LAYER_DEPTH for depth in range(1, _LAYER_DEPTH + 1)]
    rim = [(*colors[0], round(255 * share)) for share in (0, *shares)]
    inside = [(*mix(outer, inner, share), 255) for outer, inner in pairwise(colors) for share in shares]
    return bytes(chain(*rim, *inside))


def _around(centre: Xy, image: Image.Image) -> Box:
    left, top = math.floor(centre[0] - image.width / 2), math.floor(centre[1] - image.height / 2)
    return left, top, left + image.width, top + image.height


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
