"""Anti-aliased shapes, which Pillow lacks: they are drawn large and then reduced."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.render.palette import Rgb

Xy = tuple[float, float]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two exclusive."""

Ink = Rgb | tuple[int, int, int, int]

CLEAR: Ink = (0, 0, 0, 0)

_SCALE = 4


class Sketch:
    """A sprite in the making. Each shape replaces what lies under it, so `CLEAR` cuts a hole."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, centre: Xy, radius: float, ink: Ink) -> None:
        self._draw.ellipse(_bounds(centre, 2 * radius, 2 * radius), ink)

    def tile(self, centre: Xy, width: float, height: float, corner: float, ink: Ink) -> None:
        """A rectangle with rounded corners."""
        self._draw.rounded_rectangle(_bounds(centre, width, height), round(corner * _SCALE), ink)

    def polygon(self, corners: Iterable[Xy], ink: Ink) -> None:
        self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in corners], ink)

    def sprite(self) -> Image.Image:
        return self._image.reduce(_SCALE)


def _bounds(centre: Xy, width: float, height: float) -> Box:
    left, top = round((centre[0] - width / 2) * _SCALE), round((centre[1] - height / 2) * _SCALE)
    return left, top, left + round(width * _SCALE) - 1, top + round(height * _SCALE) - 1
