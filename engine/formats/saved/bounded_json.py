"""JSON, of which only some keys are kept. `json.loads` would build all of it, and let no other thread run meanwhile."""

import json
import re
from collections.abc import Container, Iterator
from typing import Any

from engine.formats.limits import BYTES_A_VALUE, MAX_BGF_KEPT_VALUES, MAX_BGF_VALUES, PIECE_BYTES

_TOKEN = re.compile(
    rb"""[\s,]*+ (?: "(?P<key>[^"\\]*+)" \s*+:\s*+ )?
    (?: (?P<opening>[\[{]) | (?P<closing>[\]}]) | (?P<plain>[-+.\w]++ | "(?:[^"\\]++|\\.)*+" (?!\s*+:)) )""",
    re.VERBOSE,
)


def load(data: bytes | bytearray, keys: Container[str]) -> object:
    """The document, with only these keys in its objects.

    Raises EOFError if it is cut short, OverflowError if it holds too much, and ValueError or RecursionError otherwise.
    """
    reader = _Reader(data, keys)
    return reader.value(next(reader.tokens))


class _Reader:
    def __init__(self, data: bytes | bytearray, keys: Container[str]) -> None:
        self.tokens = _tokens(data)
        self._keys = keys
        self._kept = 0

    def value(self, token: re.Match[bytes]) -> Any:
        plain = token["plain"] or b""
        self._kept += 1 + len(plain) // BYTES_A_VALUE
        if self._kept > MAX_BGF_KEPT_VALUES:
            raise OverflowError
        if not token["opening"]:
            return json.loads(plain.decode())
        if token["opening"] == b"[":
            return [self.value(each) for each in self._members()]
        fields = {}
        for each in self._members():
            if (key := (each["key"] or b"").decode()) in self._keys:
                fields[key] = self.value(each)
            elif each["opening"]:
                self._skip()
        return fields

    def _members(self) -> Iterator[re.Match[bytes]]:
        while not (token := next(self.tokens))["closing"]:
            yield token

    def _skip(self) -> None:
        depth = 1
        while depth:
            kind = next(self.tokens).lastgroup
            depth += (kind == "opening") - (kind == "closing")


def _tokens(data: bytes | bytearray) -> Iterator[re.Match[bytes]]:
    """It ends only by raising."""
    at = 0
    for _ in range(MAX_BGF_VALUES):
        if not (token := _TOKEN.match(data, at, at + PIECE_BYTES)):
            raise ValueError("not JSON") if data.endswith((b"}", b"}\n")) and at < len(data) else EOFError
        at = token.end()
        yield token
    raise OverflowError
