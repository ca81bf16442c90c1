"""A picture kept at one byte a pixel, in which only the patches being painted pass through full colour."""

from __future__ import annotations

import math
from dataclasses import dataclass

from PIL import Image

from bot.render.board.stencil import Stencil
from bot.render.palette import Palette, Rgb
from bot.render.sketch import Box, Xy
from bot.render.text import text_mask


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

    def write(self, text: str, centre: Xy, size_px: int, color: Rgb, room_px: float = math.inf) -> None:
        self._blend(color, text_mask(text, size_px, room_px), centre)

    def overlay(self, stencil: Stencil, left: int = 0, top: int = 0) -> None:
        for (x, y), band in stencil.bands:
            sprite = band.convert("RGBA")
            self._blend(sprite, sprite, (left + x + band.width / 2, top + y + band.height / 2))

    def _blend(self, paint: Image.Image | Rgb, mask: Image.Image, centre: Xy) -> None:
        box = _around(centre, mask)
        patch = self._take(box)
        patch.paste(paint, mask=mask)
        self._put(patch, box)

    def _take(self, box: Box) -> Image.Image:
        return self.image.crop(box).convert("RGB")

    def _put(self, patch: Image.Image, box: Box) -> None:
        self.image.paste(self.palette.index(patch), box)


def _around(centre: Xy, image: Image.Image) -> Box:
    left, top = math.floor(centre[0] - image.width / 2), math.floor(centre[1] - image.height / 2)
    return left, top, left + image.width, top + image.height
