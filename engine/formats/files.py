"""Telling a file's format by its content."""

from itertools import chain

from engine.errors import InvalidPosition
from engine.formats.errors import UnreadableMatch
from engine.formats.limits import MAX_BYTES, MAX_TEXT_BYTES, MEGABYTE
from engine.formats.positions import position_text
from engine.formats.positions.setups import Setup
from engine.formats.saved import bgf, sgf, xg
from engine.formats.written.layout import Layout, read_layout
from engine.formats.written.text import read_text, split_lines
from engine.text import say


def layout_of(data: bytes) -> Layout:
    """For where only a match will do. Raises UnreadableMatch."""
    if isinstance(contents := contents_of(data), Setup):
        raise UnreadableMatch(say("that file holds one position, and a match is needed here: send the whole match"))
    return contents


def contents_of(data: bytes) -> Layout | Setup:
    """What a match file says, before any rule is applied, or else a file's one position. Raises UnreadableMatch."""
    if len(data) > MAX_BYTES:
        raise UnreadableMatch(
            say(
                "that file is over {size} MB, more than an analysed match needs: "
                "send one match, or export it as a .mat",
                size=MAX_BYTES // MEGABYTE,
            )
        )
    try:
        if data.startswith(xg.SIGNATURE):
            return xg.read_xg(data)
        return bgf.read_bgf(data) if bgf.SIGNATURE.match(data) else _from_text(data)
    except InvalidPosition as cause:
        # Translators: {reason} is complete in itself, such as "each die shows 1 to 6".
        raise UnreadableMatch(say("the position in that file cannot be used: {reason}", reason=cause.reason)) from None


def _from_text(data: bytes) -> Layout | Setup:
    pieces = read_text(data)
    head = next(pieces, "")
    if (start := sgf.start_of_sgf(head)) is not None:
        return sgf.read_sgf(chain([head[start:]], pieces), first_line=head.count("\n", 0, start) + 1)
    if setup := position_text.read_position(head):
        return setup
    if len(data) > MAX_TEXT_BYTES:
        raise UnreadableMatch(
            say(
                "that file is over {size} MB, far more than a match needs as text: send one match",
                size=MAX_TEXT_BYTES // MEGABYTE,
            )
        )
    return read_layout(split_lines("".join([head, *pieces])))
