"""eXtreme Gammon's `.xg` and `.xgp`: a header, a thumbnail, and an archive whose first member is a row of records."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.formats import gammonview
from engine.formats.errors import cut_short, damaged
from engine.formats.gammonview import XG_HEADER_BYTES, XG_RECORD_BYTES, Fields
from engine.formats.limits import MAX_CUBE, MAX_XG_BYTES
from engine.formats.positions.setups import Setup, checked
from engine.formats.saved.inflating import Inflater
from engine.formats.saved.sheet_builder import Rules, SheetBuilder
from engine.formats.saved.starts import position_of, variation_of
from engine.formats.written.layout import Layout
from engine.position import OFF
from engine.stakes import Stakes

SIGNATURE = b"RGMH"

_KIND = "eXtreme Gammon"
_MONEY_LENGTH = 99999
_THUMBNAIL_SIZE = slice(20, 24)
_ARCHIVE_END = struct.Struct("<12xii16x")
_ILLEGAL = 2
_DROP, _TAKE, _REDOUBLE = 0, 1, 2
_BOARDS = {"header_game": "start", "move": "pos_before"}
_ONE_POSITION = (["header_game", "cube"], ["header_game", "move"], ["header_game", "cube", "move"])

_Record = tuple[str, Fields]


def read_xg(data: bytes) -> Layout | Setup:
    """Player 1 is White."""
    records = _records(data)
    kind, match = next(records, ("", {}))
    if kind != "header_match":
        raise damaged(_KIND)
    length = 0 if match["match_length"] == _MONEY_LENGTH else match["match_length"]
    first = list(islice(records, len(_ONE_POSITION[-1]) + 1))
    if [kind for kind, _ in first] in _ONE_POSITION and not _is_opening_play(*first[-1]):
        return _position(match, length, dict(first))
    return _match(match, length, chain(first, records))


def _is_opening_play(kind: str, fields: Fields) -> bool:
    """A match that was saved after one play has the records of a position."""
    return kind == "move" and any(fields["pos_after"]) and bool(variation_of(fields["pos_before"]))


def _position(match: Fields, length: int, records: dict[str, Fields]) -> Setup:
    game, move, cube = records["header_game"], records.get("move"), records.get("cube")
    if move and (any(move["dice"]) or not cube):
        decision, on_roll, cube_code = move, _player(move["actifp"]), move["cube_a"]
        dice, doubled = (move["dice"][0], move["dice"][1]) if any(move["dice"]) else None, False
    else:
        decision = records["cube"]
        on_roll, cube_code = _player(decision["actif"]), decision["cube_b"]
        dice, doubled = None, decision["doubled"] == 1
    if abs(cube_code) >= MAX_CUBE.bit_length() or min(length, game["score1"], game["score2"]) < 0:
        raise damaged(_KIND)
    stakes = Stakes(
        length,
        ByColor(game["score1"], game["score2"]),
        Cube(2 ** abs(cube_code), _player(cube_code) if cube_code else None),
        crawford=game["is_crawford"],
        jacoby=not length and match["jacoby"],
        beavers=not length and match["beaver"],
    )
    position = position_of(decision["pos_before"])
    return checked(Setup(position if on_roll is Color.WHITE else position.flipped(), on_roll, stakes, dice, doubled))


def _match(match: Fields, length: int, records: Iterable[_Record]) -> Layout:
    builder = SheetBuilder(_KIND)
    variation, is_past_crawford = None, None
    board: list[int] = []
    for builder.line, (kind, fields) in enumerate(records, 2):
        if kind == "header_game":
            score, board = ByColor(fields["score1"], fields["score2"]), []
            builder.begin_game(score)
            if is_past_crawford is None:
                is_past_crawford = length - 1 in score.both and not fields["is_crawford"]
        # A game's header often has a blank board, and then its first move has the true one.
        if not board and kind in _BOARDS and any(fields[_BOARDS[kind]]):
            board = fields[_BOARDS[kind]]
            variation = variation or variation_of(board) or "backgammon"
            if variation_of(board) != variation:
                builder.set_up()
        if kind == "cube" and fields["doubled"] == 1:
            _double(builder, _player(fields["actif"]), fields["answers"])
        elif kind == "move":
            board = _move(builder, fields, board)
        elif kind == "footer_game" and fields["winner"]:
            builder.win(_player(fields["winner"]), fields["points"])
    power = match["cube_limit_code"]
    rules = Rules(
        match["crawford"] and not is_past_crawford,
        match["jacoby"],
        match["beaver"],
        2**power if 0 <= power < MAX_CUBE.bit_length() else None,
        variation or "backgammon",
    )
    return builder.layout(length, ByColor(_joined(match["player1"]), _joined(match["player2"])), rules)


def _records(data: bytes) -> Iterator[_Record]:
    archive = memoryview(data)[XG_HEADER_BYTES + int.from_bytes(data[_THUMBNAIL_SIZE], "little") :]
    stream = Inflater(archive, MAX_XG_BYTES, _KIND)
    while len(record := stream.read(XG_RECORD_BYTES)) == XG_RECORD_BYTES:
        yield gammonview.xg_record(record)
    # The archive ends by giving the sizes of its other two parts. Tools that rewrite the records leave all that out.
    rest, end = stream.bytes_after, _ARCHIVE_END.size
    if rest and (rest < end or sum(_ARCHIVE_END.unpack(archive[-end:])) + end != len(archive)):
        raise cut_short(_KIND)
    if record:
        raise damaged(_KIND)


def _player(sign: int) -> Color:
    return Color.RED if sign < 0 else Color.WHITE


def _double(builder: SheetBuilder, by: Color, answers: Sequence[int]) -> None:
    """The players answer in turn: to the double, to a beaver, and to a raccoon."""
    builder.double(by)
    for answer in answers:
        by = by.opponent
        if answer != _REDOUBLE:
            if answer in (_DROP, _TAKE):
                builder.answer(by, takes=answer == _TAKE)
            return
        builder.double(by)


def _move(builder: SheetBuilder, move: Fields, board: list[int]) -> list[int]:
    """From White's view of the board before the move, to White's view after it."""
    by, dice = _player(move["actifp"]), (move["dice"][0], move["dice"][1])
    if board and move["pos_before"] != board:
        builder.set_up()
    after: list[int] = move["pos_after"]  # Unlike the board before, this one is seen by the mover.
    if not any(after):
        # The game was resigned or saved with the dice on the table.
        if any(dice):
            builder.roll(by, dice)
        return board
    if move["invalid_m"] == _ILLEGAL:
        # Its steps may be incomplete, since they cannot go backwards.
        builder.illegal_play(by, dice, after)
    else:
        builder.roll(by, dice, _legs(move["steps"]))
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
