"""Reading a results file with the event loop left free."""

import asyncio
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from datetime import date
from functools import partial
from operator import attrgetter
from typing import TypeVar

from bot.sheets.errors import COPY_THE_RESULTS, JobFailed, JobOverdue, UnreadableSheet, check_size
from bot.sheets.faults import Fault
from bot.sheets.process import run_apart
from bot.sheets.reading.vocabulary import Vocabulary
from bot.sheets.steps import in_steps
from bot.sheets.values import Choices, Row, Sheet
from engine.text import say

T = TypeVar("T")

_ROWS_A_PIECE = 100


async def read_apart(data: bytes, choices: Choices, today: date) -> Sheet:
    """As `results.read`, but in another process, and within limits of time and memory."""
    from bot.sheets.languages import vocabulary_of_all  # Here, so that the other process does not load it.

    check_size(len(data))
    vocabulary = await asyncio.to_thread(vocabulary_of_all)
    try:
        sheet, rows, faults = await run_apart(partial(_read_in_pieces, data, choices, today, vocabulary))
    except JobOverdue as error:
        raise UnreadableSheet(say("That file took too long to read."), COPY_THE_RESULTS) from error
    except JobFailed as error:
        raise UnreadableSheet(say("That file could not be read."), COPY_THE_RESULTS) from error
    return replace(sheet, rows=await _unpack(Row, rows), faults=await _unpack(Fault, faults))


def _read_in_pieces(
    data: bytes, choices: Choices, today: date, vocabulary: Vocabulary
) -> tuple[Sheet, list[bytes], list[bytes]]:
    from bot.sheets.results import read  # Here, so that only the other process loads it.

    sheet = read(data, choices, today, vocabulary)
    return replace(sheet, rows=(), faults=()), _pack(Row, sheet.rows), _pack(Fault, sheet.faults)


def _pack(kind: type[Row | Fault], values: Sequence[Row | Fault]) -> list[bytes]:
    plain = list(map(attrgetter(*(each.name for each in fields(kind))), values))
    return [pickle.dumps(plain[start : start + _ROWS_A_PIECE]) for start in range(0, len(plain), _ROWS_A_PIECE)]


async def _unpack(kind: Callable[..., T], pieces: Iterable[bytes]) -> tuple[T, ...]:
    return tuple([kind(*each) async for piece in in_steps(pieces) for each in pickle.loads(piece)])
