"""What a file says, packed small for keeping: without its analysis, its comments or its format.

It is packed before any rule is applied, so that a later release checks it by its own rules. What is packed is stored,
so `unpack` must go on reading every form that `pack` has ever written.
"""

import json
import zlib

from engine.color import ByColor, Color
from engine.formats.notes import Concern, Note, Place
from engine.formats.written.cells import Cell, Kind
from engine.formats.written.layout import Layout, Tag
from engine.formats.written.sheets import Sheet

_SIGNATURE = b"\x89layout 1\n"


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
    notes = [(note.line, note.text, note.concern.value) for note in layout.notes]
    head = (layout.length, layout.length_line, dict(layout.tags), layout.names.both, layout.has_columns)
    return _SIGNATURE + zlib.compress(json.dumps((head, sheets, notes, layout.places), separators=(",", ":")).encode())


def is_packed(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def unpack(data: bytes) -> Layout:
    """Only for what `pack` gave: nothing is bounded or checked."""
    head, sheets, notes, places = json.loads(zlib.decompress(data.removeprefix(_SIGNATURE)))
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
        tuple(Note(line, text, Concern(concern)) for line, text, concern in notes),
        tuple(Place(*place) for place in places),
    )


def _cell(line: int, kind: str, is_white: bool, text: str, dice: list[int] | None, column: int, alone: bool) -> Cell:
    by = Color.WHITE if is_white else Color.RED
    return Cell(line, Kind(kind), by, text, (dice[0], dice[1]) if dice else None, column, alone)
