"""Turning a finished picture into a file."""

from io import BytesIO

from PIL import Image

# Higher levels cost more than all of the drawing, to save a few kilobytes.
_COMPRESS_LEVEL = 2


def encode_png(image: Image.Image) -> bytes:
    """Fastest and smallest for an image that `Palette.index` or a `Canvas` made."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=_COMPRESS_LEVEL)
    return file.getvalue()
