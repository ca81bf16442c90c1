"""A text that holds positions and no rows of moves: an ID, with whatever diagram and analysis stand around it."""

import re

from engine.formats.errors import UnreadableMatch
from engine.formats.positions import ids
from engine.formats.positions.setups import Setup
from engine.text import say

_ROW = re.compile(r"(?:^|\r)[^\S\r\n]*+(?:[0-9]{1,4}[).][^\S\r\n]*+)?[1-6]-?[1-6] ?:(?![0-9])", re.MULTILINE)
_GNUBG_DIAGRAM = re.compile(r"GNU Backgammon\s{1,9}[^:\n]{1,40}: [A-Za-z0-9+/]{14}\s")


def read_position(text: str) -> Setup | None:
    """None if the text may be a match. Raises UnreadableMatch if it has several positions, or InvalidPosition."""
    # One row may be a remark on the position, and a match may have an ID in a comment.
    if len(_ROW.findall(text)) > 1:
        return None
    if len(set(_GNUBG_DIAGRAM.findall(text))) > 1:
        raise UnreadableMatch(
            say(
                "that is GNU Backgammon's analysis text, which cannot be read as a match: in GNU Backgammon, "
                "save the match (.sgf) or export it as a Jellyfish match (.mat), and send that file"
            )
        )
    text = text.strip()[: ids.MAX_CHARACTERS]
    if (count := ids.count_ids(text)) > 1:
        raise UnreadableMatch(
            say(
                "that file holds several positions and no match: send one position at a time, "
                "or the match itself as .xg, .bgf, .sgf or .mat"
            )
        )
    return ids.read_id(text) if count else None
