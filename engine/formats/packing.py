"""What a file says, packed small for keeping: without its analysis, its comments or its format.

It is packed before any rule is applied, so that a later release checks it by its own rules. What is packed is stored,
so `unpack` must go on reading every form that `pack` has ever written. It holds facts and no wording, except
in the first form, whose remarks and places are English.
"""

import json
import zlib

from engine.color import ByColor, Color
from engine.formats.notes import Oddity, Part, Place, Remark
from engine.formats.written.cells import Cell, Kind
from engine.formats.written.layout import Layout, Tag
from engine.formats.written.sheets import Sheet

_SIGNATURE = b"\x89layout 2\n"
_FIRST_SIGNATURE = b"\x89layout 1\n"


def pack(layout: Layout) -> bytes:
    sheets = [
        (
            sheet.line,
            sheet.score and sheet.score.both,
            [
                (cell.line, cell.kind.value, cell.by is Color.WHITE, cell.text, cell.dice, cell.column, cell.alone)
                for cell in sheet.cells
            ],
        )
        for sheet in layout.sheets
    ]
    head = (layout.length, layout.length_line, dict(layout.tags), layout.names.both, layout.has_columns)
    text = json.dumps((head, sheets, layout.remarks, layout.places), separators=(",", ":"))
    return _SIGNATURE + zlib.compress(text.encode())


def is_packed(data: bytes) -> bool:
    return data.startswith((_SIGNATURE, _FIRST_SIGNATURE))


def unpack(data: bytes) -> Layout:
    """Only for what `pack` gave: nothing is bounded or checked."""
    head, sheets, remarks, places = json.loads(zlib.decompress(data.partition(b"\n")[2]))
    if data.startswith(_FIRST_SIGNATURE):
        remarks = [Remark(line, english) for line, english, _ in remarks]
        places = [Place(line, english) for line, english in places]
    else:
        remarks = [Remark(line, Oddity(oddity)) for line, oddity in remarks]
        places = [Place(line, Part(part), game, turn) for line, part, game, turn in places]
    length, length_line, tags, names, has_columns = head
    return Layout(
        length,
        length_line,
        {name: Tag(*tag) for name, tag in tags.items()},
        ByColor(*names),
        tuple(
            Sheet(line, score and ByColor(*score), tuple(_cell(*cell) for cell in cells))
            for line, score, cells in sheets
        ),
        has_columns,
        tuple(remarks),
        tuple(places),
    )


def _cell(line: int, kind: str, is_white: bool, text: str, dice: list[int] | None, column: int, alone: bool) -> Cell:
    by = Color.WHITE if is_white else Color.RED
    if Kind(kind) is Kind.SET_UP and text:  # How the first form told the cube from the checkers.
        return Cell(line, Kind.CUBE_SET)
    return Cell(line, Kind(kind), by, text, (dice[0], dice[1]) if dice else None, column, alone)
