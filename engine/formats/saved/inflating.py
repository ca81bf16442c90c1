"""Inflating, bit by bit and with a bound."""

import zlib

from engine.formats.errors import cut_short, damaged, too_much
from engine.formats.limits import MEGABYTE, PIECE_BYTES
from engine.text import say

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Inflater:
    """Of the stream at the start of `data`."""

    def __init__(self, data: memoryview, most_bytes: int, kind: str) -> None:
        self._stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        self._unread = data
        self._most_bytes = self._room = most_bytes
        self._kind = kind

    @property
    def bytes_after(self) -> int:
        """Those that follow the stream, once it has been read to its end."""
        return len(self._unread) + len(self._stream.unused_data)

    def read(self, size: int) -> bytearray:
        """Fewer bytes only at the stream's end."""
        content = bytearray()
        while len(content) < size and not self._stream.eof:
            content += self._piece(min(size - len(content), PIECE_BYTES))
        return content

    def _piece(self, size: int) -> bytes:
        given: bytes | memoryview = self._stream.unconsumed_tail
        if not given:
            given, self._unread = self._unread[:PIECE_BYTES], self._unread[PIECE_BYTES:]
        try:
            piece = self._stream.decompress(given, size)
        except zlib.error:
            raise damaged(self._kind) from None
        self._room -= len(piece)
        if self._room < 0:
            most = self._most_bytes // MEGABYTE
            raise too_much(say("that file holds over {size} MB once unpacked, more than a match needs", size=most))
        if not (given or piece or self._stream.eof):
            raise cut_short(self._kind)
        return piece
