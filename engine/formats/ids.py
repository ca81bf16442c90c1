"""Position IDs as people paste them: with labels, in code marks, in a link, or above a diagram."""

import re
import unicodedata
from itertools import pairwise

from engine.errors import InvalidPosition
from engine.formats.gnubg_id import read_gnubg_id, write_gnubg_id
from engine.formats.setups import Setup
from engine.formats.xgid import BOARD_CHARACTERS, read_xgid, write_xgid

__all__ = ["Setup", "read_id", "write_gnubg_id", "write_xgid"]

MAX_CHARACTERS = 6000
"""The most that a Discord option holds."""

_XGID = re.compile(r"(?<![A-Za-z–—-])([A-Za-z–—-]{10,40}) ?: ?(-?[0-9]+(?: ?: ?-?[0-9A-Za-z]+)+)")
_LABEL = re.compile(r"(?<![\w+/])(?:gnu ?(?:bg|backgammon)?|position|pos|match|id)(?:[_-]?id)?(?![\w+/])", re.I)
_WORD = re.compile(r"[A-Za-z0-9+/]+")
_POSITION_CHARACTERS, _MATCH_CHARACTERS = 14, 12


def read_id(text: str) -> Setup:
    """Raises InvalidPosition, with the reason, unless `text` holds the ID of a possible position."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidPosition("that is too long: paste only the ID")
    text = _plain(text)
    if xgid := _XGID.search(re.sub(r"(?i)xgid ?[=:]?", " ", text)):
        return read_xgid(_board(xgid[1]), xgid[2].replace(" ", ""))
    if re.search(r"(?i)\bxgid\b", text):
        raise InvalidPosition("that XGID is incomplete: copy it again, with all the numbers after the board")
    return read_gnubg_id(*_halves(text))


def _plain(text: str) -> str:
    text = re.sub(r"%([2-7][0-9A-Fa-f])", lambda escape: chr(int(escape[1], 16)), text)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return re.sub("[‐‒−]", "-", "".join(each for each in text if each.isprintable() and each != "\\"))


def _board(text: str) -> str:
    """Phones and word processors turn two or three hyphens into one dash; only one way back gives a whole board."""
    boards = [text.replace("—", "-" * em).replace("–", "-" * en) for em, en in ((2, 1), (2, 2), (3, 2), (1, 1))]
    whole = {board for board in boards if len(board) == BOARD_CHARACTERS}
    if len(whole) > 1:
        raise InvalidPosition("that XGID's hyphens were turned into dashes: copy it again")
    return whole.pop() if whole else boards[0]


def _halves(text: str) -> tuple[str, str | None]:
    words = _WORD.findall(_LABEL.sub(" ", text))
    if len(words) == 1 and len(words[0]) == _POSITION_CHARACTERS:
        return words[0], None
    pairs = list(pairwise(words))
    for position, match in (*pairs, *(pair[::-1] for pair in pairs)):
        if (len(position), len(match)) == (_POSITION_CHARACTERS, _MATCH_CHARACTERS):
            return position, match
    raise InvalidPosition(
        "that is not a position ID: paste an XGID, which begins XGID=, or a GNU ID such as 4HPwATDgc/ABMA:cAkAAAAAAAAA"
    )
