"""Inflating, with a bound."""

import zlib

from engine.formats.errors import cut_short, damaged, too_much
from engine.formats.limits import MEGABYTE

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def inflate(data: bytes, most_bytes: int, kind: str) -> tuple[bytes, bytes]:
    """What the stream at the start of `data` holds, and the bytes that follow it."""
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        content = stream.decompress(data, most_bytes + 1)
    except zlib.error:
        raise damaged(kind) from None
    if len(content) > most_bytes:
        raise too_much(kind, f"{most_bytes // MEGABYTE} MB once unpacked")
    if not stream.eof:
        raise cut_short(kind)
    return content, stream.unused_data
