"""Position IDs as people paste them: with labels, in code marks, in a link, or above a diagram."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from engine.errors import InvalidPosition
from engine.formats.positions import ogid
from engine.formats.positions.gnubg_id import read_gnubg_id, write_gnubg_id
from engine.formats.positions.setups import Setup
from engine.formats.positions.xgid import BOARD_CHARACTERS, read_xgid, write_xgid
from engine.position import Position
from engine.text import Typed, say

__all__ = ["Setup", "count_ids", "read_id", "write_gnubg_id", "write_xgid"]

MAX_CHARACTERS = 6000
"""The most that a Discord option holds."""

_XGID = re.compile(r"(?<![A-Za-z–—-])([A-Za-z–—-]{10,40}) ?: ?(-?[0-9]+(?: ?: ?-?[0-9A-Za-z]+)+)")
_LABEL = re.compile(r"(?<![\w+/])(?:gnu ?(?:bg|backgammon)?|position|pos|match|id)(?:[_-]?id)?(?![\w+/])", re.I)
_WORD = re.compile(r"[A-Za-z0-9+/]+")
_POSITION_CHARACTERS, _MATCH_CHARACTERS = 14, 12
_OGID = re.compile(rf"(?<![0-9A-Za-z])(?=[0-9a-p]{{0,40}}:){ogid.PATTERN}(?![0-9A-Za-z]|:[0-9A-Z]|:+[0-9])")
_OGID_CUBE = re.compile(r":[BWND?][0-9]{1,2}[OTPN]:")
_XGID_FIELDS = re.compile(r"[^:]+(?::[^:]+){7}(?::[0-9]+\b)?(?= ?: |$| ?:[A-Za-z])")
# A slash may part a link or belong to the ID, so these overlap. Padding bits leave few choices for the last character.
_POSITION_ID = re.compile(r"(?<![A-Za-z0-9+])(?=([A-Za-z0-9+/]{13}[AQgw])(?![A-Za-z0-9+]))")
_MATCH_ID = re.compile(r"(?<![A-Za-z0-9+])(?=([A-Za-z0-9+/]{11}[A-H])(?![A-Za-z0-9+]))")
_MOST_CANDIDATES = 20
_LEAST_XGID_COLONS = 7


def read_id(text: str) -> Setup:
    """Raises InvalidPosition, with the reason, unless `text` holds the ID of a possible position."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidPosition(say("that is too long: paste only the ID"))
    text = _plain(text)
    if found := _OGID.search(text):
        return ogid.read_ogid(found[0])
    if _OGID_CUBE.search(text):
        raise InvalidPosition(say("that OGID is incomplete or damaged: copy it again"))
    if xgid := _XGID.search(re.sub(r"(?i)xgid ?[=:]?", " ", text)):
        fields = _XGID_FIELDS.match(xgid[2])  # A colon after the ID may lead on to a remark.
        return read_xgid(_board(xgid[1]), (fields[0] if fields else xgid[2]).replace(" ", ""))
    if re.search(r"(?i)\bxgid\b", text):
        raise InvalidPosition(say("that XGID is incomplete: copy it again, with all the numbers after the board"))
    return read_gnubg_id(*_halves(text))


def count_ids(text: str) -> int:
    """How many different positions `text` seems to name. One position may be given in each kind of ID."""
    text = _plain(text)
    xgids = {found.groups() for found in _XGID.finditer(text) if found[2].count(":") >= _LEAST_XGID_COLONS}
    gnubg_ids = set(filter(_is_position_id, _POSITION_ID.findall(text)))
    return max(len(xgids), len(gnubg_ids), len({found[0] for found in _OGID.finditer(text)}), "XGID=" in text)


def _plain(text: str) -> str:
    text = re.sub(r"%([2-7][0-9A-Fa-f])", lambda escape: chr(int(escape[1], 16)), text)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return re.sub("[‐‒−]", "-", "".join(each for each in text if each.isprintable() and each != "\\"))


def _board(text: str) -> str:
    """Phones and word processors turn two or three hyphens into one dash; only one way back gives a whole board."""
    boards = [text.replace("—", "-" * em).replace("–", "-" * en) for em, en in ((2, 1), (2, 2), (3, 2), (1, 1))]
    whole = {board for board in boards if len(board) == BOARD_CHARACTERS}
    if len(whole) > 1:
        raise InvalidPosition(say("that XGID's hyphens were turned into dashes: copy it again"))
    return whole.pop() if whole else boards[0]


def _halves(text: str) -> tuple[str, str | None]:
    positions = [found for found in _POSITION_ID.finditer(text) if _is_position_id(found[1])][:_MOST_CANDIDATES]
    for position in positions:
        for match in _match_ids_near(position):
            with suppress(InvalidPosition):
                read_gnubg_id(position[1], match)
                return position[1], match
    # No two halves make a possible position. Whatever has their shape gives the reason.
    words = _WORD.findall(_LABEL.sub(" ", text))
    if len(words) == 1 and len(words[0]) == _POSITION_CHARACTERS:
        return words[0], None
    for position in positions:
        if match := next(_match_ids_near(position), ""):
            return position[1], match
    if len(positions) == 1 and _is_alone(positions[0]):
        return positions[0][1], None
    pairs = list(pairwise(words))
    for first, second in (*pairs, *(pair[::-1] for pair in pairs)):
        if (len(first), len(second)) == (_POSITION_CHARACTERS, _MATCH_CHARACTERS):
            return first, second
    raise InvalidPosition(
        say(
            "that is not a position ID: paste an XGID, which begins XGID=, an OGID, or a GNU ID such as {example}",
            example=Typed("4HPwATDgc/ABMA:cAkAAAAAAAAA"),
        )
    )


def _is_position_id(text: str) -> bool:
    try:
        return not text[1:].islower() and Position.from_id(text).id == text
    except InvalidPosition:
        return False


def _match_ids_near(position: re.Match[str]) -> Iterator[str]:
    """The first after it and the last before it, the nearer first."""
    start, end = position.span(1)
    after = next(_MATCH_ID.finditer(position.string, end), None)
    before = list(_MATCH_ID.finditer(position.string[:start]))[-1:]
    found = [after, *before] if after else before
    found.sort(key=lambda each: max(each.start(1) - end, start - each.end(1)))
    return (each[1] for each in found)


def _is_alone(position: re.Match[str]) -> bool:
    """Whether only plain words stand around it. Anything else may be a broken Match ID, with a score that matters."""
    before, after = position.string[: position.start(1)], position.string[position.end(1) :]
    words = re.findall(r"[A-Za-z0-9+]+", _LABEL.sub(" ", f"{before} {after}"))
    is_plain = all(word.isalpha() and (len(word) == 1 or word[1:].islower()) for word in words)
    return is_plain and not re.match(r":[A-Za-z0-9+/]", after) and not re.search(r"(?i)match ?id", before + after)
