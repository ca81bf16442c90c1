"""Turning a finished picture into a file."""

from io import BytesIO

from PIL import Image

_BUDGET_BYTES = 60_000
# The thorough level takes twice as long to save a sixth, so only the rare crowded picture gets it.
_QUICK, _THOROUGH = 3, 6


def encode_png(image: Image.Image) -> bytes:
    """Fastest and smallest for an image that `Palette.index` or a `Canvas` made."""
    png = _save(image, _QUICK)
    return png if len(png) <= _BUDGET_BYTES else _save(image, _THOROUGH)


def shrink_png(png: bytes) -> bytes:
    """The same picture at half the width, for an upload that was refused as too large."""
    with Image.open(BytesIO(png)) as image:
        return _save(image.convert("RGB").reduce(2).quantize(32, dither=Image.Dither.NONE), _THOROUGH)


def _save(image: Image.Image, level: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level)
    return file.getvalue()
