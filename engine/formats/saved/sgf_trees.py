"""The syntax of the Smart Game Format: trees of nodes, each with properties. No backgammon applies here."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from engine.formats.errors import cut_short, damaged, too_much
from engine.formats.limits import MAX_LINE_CHARACTERS, MAX_SGF_VALUES
from engine.text import plural

KIND = "SGF"

_TOKEN = re.compile(r"\s*+(?:(?P<mark>[();])|(?:(?P<name>[A-Za-z]{1,30})\s*+)?\[(?P<value>[^\]]*+)\])")
_NEXT_TREE = re.compile(r"\(\s*+(?:;|\Z)")
# With these two escapes out of the way, a value ends at the first bracket. Decoding has removed every real NUL.
_BACKSLASH, _BRACKET = "\0b", "\0c"
_MOST_KEPT_VALUES = 32
"""Of one property. The most that matter are a side's 15 checkers."""


class Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]
    begins_game: bool

    def first(self, name: str) -> str:
        return "".join(self.properties.get(name, [])[:1]).strip()


def main_lines(pieces: Iterable[str], first_line: int, names: Container[str]) -> Iterator[Node]:
    """The nodes of each game, with only the properties of these names. Of variations, the first is taken."""
    node: Node | None = None
    values: list[str] = []
    is_root = is_main = True
    for count, (token, depth, line) in enumerate(_tokens(pieces, first_line)):
        if count > MAX_SGF_VALUES:
            # Translators: a value is one item of data.
            raise too_much(
                plural(
                    "that file holds over {count} value, more than a match needs",
                    "that file holds over {count} values, more than a match needs",
                    MAX_SGF_VALUES,
                )
            )
        if token["name"]:
            # Old files spell names out, and only their capitals count.
            name = "".join(filter(str.isupper, token["name"]))
            values = node.properties.setdefault(name, []) if node and name in names else []
        if token["value"] is not None and len(values) < _MOST_KEPT_VALUES:
            values.append(token["value"][:MAX_LINE_CHARACTERS])
        if not token["mark"]:
            continue
        if node:
            yield node
        node, values = None, []
        if token["mark"] == ")":
            is_root = is_main = not depth
        elif token["mark"] == ";" and is_main:
            node, is_root = Node(line, {}, is_root), False


def unescaped(value: str) -> str:
    return re.sub(r"\\\r?\n|\\", "", value).replace(_BACKSLASH, "\\").replace(_BRACKET, "]")


def _tokens(pieces: Iterable[str], line: int) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each with the number of trees that are open after it, and its line. Text between games is ignored."""
    rest, depth = "", 0
    for piece in pieces:
        text, at = (rest + piece).replace("\\\\", _BACKSLASH).replace("\\]", _BRACKET), 0
        while token := _next_token(text, at, depth):
            line += text.count("\n", at, token.end())
            at, depth = token.end(), depth + (token["mark"] == "(") - (token["mark"] == ")")
            yield token, depth, line
        if depth and text.find("]", at) >= 0:
            raise damaged(KIND)
        rest = _shortened(text[at:].lstrip()) if depth else ""
        line += text.count("\n", at) - rest.count("\n")
    if depth:
        raise cut_short(KIND)


def _next_token(text: str, at: int, depth: int) -> re.Match[str] | None:
    if depth:
        return _TOKEN.match(text, at)
    tree = _NEXT_TREE.search(text, at)
    return tree and _TOKEN.match(text, tree.start())


def _shortened(unfinished: str) -> str:
    """A value that goes on in the next piece, without the middle that is never kept. Its end may begin an escape."""
    kept = 2 * MAX_LINE_CHARACTERS
    return unfinished if len(unfinished) <= kept else f"{unfinished[:kept]} {unfinished[-1]}"
