"""eXtreme Gammon's `.xg`: a header, a thumbnail, and an archive whose first member is a row of records."""

import struct
from collections.abc import Sequence

from engine.color import ByColor, Color
from engine.formats import gammonview
from engine.formats.errors import cut_short, damaged
from engine.formats.gammonview import XG_HEADER_BYTES, XG_RECORD_BYTES, Fields
from engine.formats.layout import Layout
from engine.formats.limits import MAX_CUBE, MAX_XG_BYTES
from engine.formats.saved.inflating import inflate
from engine.formats.saved.scribe import Rules, Scribe
from engine.formats.saved.starts import variation_of
from engine.position import OFF

SIGNATURE = b"RGMH"

_KIND = "eXtreme Gammon"
_MONEY_LENGTH = 99999
_THUMBNAIL_SIZE = slice(20, 24)
_ARCHIVE_END = struct.Struct("<12xii16x")
_ILLEGAL = 2
_DROP, _TAKE, _REDOUBLE = 0, 1, 2


def read_xg(data: bytes) -> Layout:
    """Player 1 is White."""
    records = _records(data)
    kind, match = gammonview.xg_record(records[:XG_RECORD_BYTES])
    if kind != "header_match":
        raise damaged(_KIND)
    scribe = Scribe(_KIND)
    variation, is_past_crawford = None, False
    board: list[int] = []
    for scribe.line, start in enumerate(range(0, len(records), XG_RECORD_BYTES), 1):
        kind, fields = gammonview.xg_record(records[start : start + XG_RECORD_BYTES])
        if kind == "header_game":
            score, board = ByColor(fields["score1"], fields["score2"]), fields["start"]
            scribe.begin_game(score)
            if not variation:
                variation = variation_of(board) or "backgammon"
                is_past_crawford = match["match_length"] - 1 in score.both and not fields["is_crawford"]
            if variation_of(board) != variation:
                scribe.set_up()
        elif kind == "cube" and fields["doubled"] == 1:
            _double(scribe, _player(fields["actif"]), fields["answers"])
        elif kind == "move":
            board = _move(scribe, fields, board)
        elif kind == "footer_game" and fields["winner"]:
            scribe.win(_player(fields["winner"]), fields["points"])
    power = match["cube_limit_code"]
    rules = Rules(
        match["crawford"] and not is_past_crawford,
        match["jacoby"],
        match["beaver"],
        2**power if 0 <= power < MAX_CUBE.bit_length() else None,
        variation or "backgammon",
    )
    length = 0 if match["match_length"] == _MONEY_LENGTH else match["match_length"]
    return scribe.layout(length, ByColor(_joined(match["player1"]), _joined(match["player2"])), rules)


def _records(data: bytes) -> bytes:
    archive = data[XG_HEADER_BYTES + int.from_bytes(data[_THUMBNAIL_SIZE], "little") :]
    records, rest = inflate(archive, MAX_XG_BYTES, _KIND)
    # The archive ends by giving the sizes of its other two parts. Tools that rewrite the records leave all that out.
    end = _ARCHIVE_END.size
    if rest and (len(rest) < end or sum(_ARCHIVE_END.unpack(rest[-end:])) + end != len(archive)):
        raise cut_short(_KIND)
    if not records or len(records) % XG_RECORD_BYTES:
        raise damaged(_KIND)
    return records


def _player(sign: int) -> Color:
    return Color.RED if sign < 0 else Color.WHITE


def _double(scribe: Scribe, by: Color, answers: Sequence[int]) -> None:
    """The players answer in turn: to the double, to a beaver, and to a raccoon."""
    scribe.double(by)
    for answer in answers:
        by = by.opponent
        if answer != _REDOUBLE:
            if answer in (_DROP, _TAKE):
                scribe.answer(by, takes=answer == _TAKE)
            return
        scribe.double(by)


def _move(scribe: Scribe, move: Fields, board: list[int]) -> list[int]:
    """From White's view of the board before the move, to White's view after it."""
    by, dice = _player(move["actifp"]), (move["dice"][0], move["dice"][1])
    if move["pos_before"] != board:
        scribe.set_up()
    after: list[int] = move["pos_after"]  # Unlike the board before, this one is seen by the mover.
    if not any(after):
        # The game was resigned or saved with the dice on the table.
        if any(dice):
            scribe.roll(by, dice)
        return board
    if move["invalid_m"] == _ILLEGAL:
        # Its steps may be incomplete, since they cannot go backwards.
        scribe.illegal_play(by, dice, after)
    else:
        scribe.roll(by, dice, _legs(move["steps"]))
    return after if by is Color.WHITE else [-count for count in reversed(after)]


def _legs(steps: Sequence[int]) -> list[tuple[int, int]]:
    """Points count from 0, and anything below is off. What follows the last step is left over from other moves."""
    legs = []
    for source, target in zip(steps[::2], steps[1::2], strict=True):
        if source < 0 or source == target:
            break
        legs.append((source + 1, max(target + 1, OFF)))
    return legs


def _joined(name: str) -> str:
    """A name arrives as UTF-16 code units, so that an emoji is in halves."""
    return name.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
