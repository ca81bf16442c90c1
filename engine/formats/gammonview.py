"""All that is taken from gammonview: the decoding of `.xg` records, of Smile and of OGIDs.

Its converters are not used. They lose beavers and the doubles of an unanalysed `.bgf`, fail on an unfinished game, and
inflate without a bound. This module reaches one private class, so the version is pinned exactly.
"""

import struct
import zlib
from collections.abc import Container
from typing import Any

from gvformat import bgf, ogid, xg

from engine.formats.limits import BYTES_A_VALUE, MAX_BGF_KEPT_VALUES, MAX_BGF_VALUES, MAX_LINE_CHARACTERS

Fields = dict[str, Any]

XG_HEADER_BYTES = 8232
XG_RECORD_BYTES = 2560

_XG_HEADER = b"RGMH".ljust(XG_HEADER_BYTES, b"\0")
# What the library leaves out of each kind of record, or (the steps) reads at the wrong width.
_XG_EXTRAS = {
    "header_game": {"start": "<21x26b"},
    "cube": {"answers": "<20x3i", "pos_before": "<36x26b"},
    "move": {"steps": "<68x8i"},
}
_SMILE_SIGNATURE = b":)\n"
_FLOAT_BYTES = {0x28: 5, 0x29: 10}
_MOST_NUMBER_BYTES = 10
_MOST_SHARED_KEYS = 1024


def xg_record(record: bytearray) -> tuple[str, Fields]:
    """The kind of one inflated record, or "" if that is unknown, and its fields."""
    # The library inflates whatever it can, so it is given a stream that is known to hold only this record.
    for kind, fields in xg.read_xg(_XG_HEADER + zlib.compress(record, 0)):
        for name, layout in _XG_EXTRAS.get(kind, {}).items():
            fields[name] = list(struct.unpack_from(layout, record))
        return kind, fields
    return "", {}


def smile(data: bytes | bytearray, keys: Container[str]) -> object:
    """The document, with only these keys in its objects.

    Raises EOFError if it is cut short, OverflowError if it holds too much, and ValueError or RecursionError otherwise.
    """
    if len(data) <= len(_SMILE_SIGNATURE):
        raise EOFError
    if not data.startswith(_SMILE_SIGNATURE):
        raise ValueError("not Smile")
    try:
        return _BoundedSmile(data, keys).decode()
    except IndexError as error:
        raise ValueError("a key refers to none before it") from error


def ogid_fields(text: str) -> Fields:
    """Raises ValueError. The board is seen by `on_roll`, with the opponent's bar first."""
    return dict(vars(ogid.parse_ogid(text)))


class _BoundedSmile(bgf._SmileDecoder):  # type: ignore[misc]
    """The library's decoder, with bounds, and corrected where it departs from Smile: in numbers and in names."""

    def __init__(self, data: bytes | bytearray, keys: Container[str]) -> None:
        super().__init__(data)
        self.pos: int
        self._keys = keys
        self._values = self._kept = 0

    def _read_value(self) -> object:
        self._values += 1
        self._kept += 1
        if self._values > MAX_BGF_VALUES or self._kept > MAX_BGF_KEPT_VALUES:
            raise OverflowError
        token = self._rb()
        if 0x60 <= token <= 0xBF:  # Text of 33 to 64 bytes of ASCII, or of 2 to 65 bytes of anything else.
            return self._text(self._read(token - (0x3F if token < 0x80 else 0x7E)))
        if token in _FLOAT_BYTES:  # At seven bits to the byte. Only the analysis has any.
            self._read(_FLOAT_BYTES[token])
            return None
        if 0xE0 <= token <= 0xEF:  # Text of any length.
            start, self.pos = self.pos, self.buf.find(0xFC, self.pos) + 1
            if not self.pos:
                raise EOFError
            return self._text(self.buf[start : min(self.pos - 1, start + MAX_LINE_CHARACTERS)])
        if token == 0xFA:
            return self._parse_object()
        self.pos -= 1
        return super()._read_value()

    def _text(self, encoded: bytes) -> str:
        self._kept += len(encoded) // BYTES_A_VALUE
        return encoded.decode(errors="replace")

    def _parse_object(self) -> Fields:
        fields = {}
        while (key := self._read_key()) is not None:
            if len(self.name_table) > _MOST_SHARED_KEYS:
                raise ValueError("more keys than Smile can share")
            kept, value = self._kept, self._read_value()
            if key in self._keys:
                fields[key] = value
            else:
                self._kept = kept
        return fields

    def _vint(self) -> object:
        number = 0
        for _ in range(_MOST_NUMBER_BYTES):
            byte = self._rb()
            if byte & 0x80:
                return self._zigzag(number << 6 | byte & 0x3F)
            number = number << 7 | byte
        raise ValueError("a number does not end")
