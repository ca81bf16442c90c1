"""Telling a match file's format by its content."""

from engine.formats.errors import UnreadableMatch
from engine.formats.layout import Layout, read_layout
from engine.formats.limits import MAX_BYTES, MAX_TEXT_BYTES, MEGABYTE
from engine.formats.saved import bgf, sgf, xg
from engine.formats.text import read_text, split_lines


def layout_of(data: bytes) -> Layout:
    """What the file says, before any rule is applied. Raises UnreadableMatch."""
    if len(data) > MAX_BYTES:
        raise UnreadableMatch(
            f"that file is over {MAX_BYTES // MEGABYTE} MB, more than an analysed match needs: "
            "send one match, or export it as text"
        )
    if data.startswith(xg.SIGNATURE):
        return xg.read_xg(data)
    if bgf.SIGNATURE.match(data):
        return bgf.read_bgf(data)
    text = read_text(data)
    if (start := sgf.start_of_sgf(text)) is not None:
        return sgf.read_sgf(text, start)
    if len(data) > MAX_TEXT_BYTES:
        raise UnreadableMatch(
            f"that file is over {MAX_TEXT_BYTES // MEGABYTE} MB, far more than a match needs as text: send one match"
        )
    return read_layout(split_lines(text))
