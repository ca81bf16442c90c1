"""Turning a finished picture into a file."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

_BUDGET_BYTES = 60_000
_BRISK, _THOROUGH = 3, 6
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _HAS_PALETTE = 8, 3


def encode_png(image: Image.Image) -> bytes:
    """For an image that has a palette. Only a crowded one gets the slower ways, which save 5% and 20%."""
    png = _quickly(image)
    for level in _BRISK, _THOROUGH:
        if len(png) > _BUDGET_BYTES:
            png = _save(image, level)
    return png


def shrink_png(png: bytes) -> bytes:
    """The same picture at half the width, for an upload that was refused as too large."""
    with Image.open(BytesIO(png)) as image:
        return _save(image.convert("RGB").reduce(2).quantize(32, dither=Image.Dither.NONE), _THOROUGH)


def _quickly(image: Image.Image) -> bytes:
    """Pillow cannot be given another compressor, and at its fastest takes five times as long as this one."""
    # A zero before a row says that it is not filtered. Each row's padding is that zero for the next.
    rows, compressor = image.tobytes("raw", "P", image.width + 1), isal_zlib.compressobj()
    data = compressor.compress(b"\0") + compressor.compress(memoryview(rows)[:-1]) + compressor.flush()
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">IIBBxxx", *image.size, _BITS_A_PIXEL, _HAS_PALETTE))
    putchunk(file, b"PLTE", bytes(image.getpalette() or ()))
    putchunk(file, b"IDAT", data)
    putchunk(file, b"IEND")
    return file.getvalue()


def _save(image: Image.Image, level: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level)
    return file.getvalue()
