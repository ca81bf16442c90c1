"""The syntax of the Smart Game Format: trees of nodes, each with properties. No backgammon applies here."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.formats.errors import cut_short, damaged, too_much
from engine.formats.limits import MAX_SGF_VALUES

KIND = "SGF"

_TOKEN = re.compile(r"\s*+(?:(?P<mark>[();])|(?:(?P<name>[A-Za-z]{1,30})\s*+)?\[(?P<value>[^\]]*+)\])")
_NEXT_TREE = re.compile(r"\(\s*+(?:;|\Z)")
# With these two escapes out of the way, a value ends at the first bracket. Decoding has removed every real NUL.
_BACKSLASH, _BRACKET = "\0b", "\0c"


class Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]
    begins_game: bool

    def first(self, name: str) -> str:
        return "".join(self.properties.get(name, [])[:1]).strip()


def main_lines(text: str, start: int) -> Iterator[Node]:
    """The nodes of each game from `start` on, taking the first branch wherever there are variations."""
    line = text.count("\n", 0, start) + 1
    text = text[start:].replace("\\\\", _BACKSLASH).replace("\\]", _BRACKET)
    if sum(map(text.count, "[;(")) > MAX_SGF_VALUES:
        raise too_much(KIND, f"{MAX_SGF_VALUES:,} values")
    node: Node | None = None
    values: list[str] = []
    counted, is_root, is_main = 0, True, True
    for token, depth in _tokens(text):
        if token["name"]:
            # Old files spell names out, and only their capitals count.
            name = "".join(filter(str.isupper, token["name"]))
            values = node.properties.setdefault(name, []) if node else []
        if token["value"] is not None:
            values.append(token["value"])
        if not token["mark"]:
            continue
        if node:
            yield node
        node, values = None, []
        if token["mark"] == ")":
            is_root = is_main = not depth
        elif token["mark"] == ";" and is_main:
            line, counted = line + text.count("\n", counted, token.end()), token.end()
            node, is_root = Node(line, {}, is_root), False


def unescaped(value: str) -> str:
    return re.sub(r"\\\r?\n|\\", "", value).replace(_BACKSLASH, "\\").replace(_BRACKET, "]")


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each with the number of trees that are open after it. Text between games is ignored."""
    at = 0
    while tree := _NEXT_TREE.search(text, at):
        at, depth = tree.start(), 0
        while depth or at == tree.start():
            token = _TOKEN.match(text, at)
            if not token:
                raise damaged(KIND) if text.find("]", at) >= 0 else cut_short(KIND)
            at, depth = token.end(), depth + (token["mark"] == "(") - (token["mark"] == ")")
            yield token, depth
