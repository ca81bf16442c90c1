"""From a file's bytes to rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import islice

from charset_normalizer import from_bytes

from bot.sheets.errors import UnreadableSheet
from bot.sheets.limits import FEWEST_CELLS, MAX_COLUMNS, TOP_ROWS
from bot.sheets.names import tidy
from bot.sheets.reading.vocabulary import Vocabulary
from bot.sheets.values import CodePage
from engine.text import say

Line = tuple[int, list[str]]
"""A row that is not empty, after its number."""

HOW_TO_SAVE = say("Save the results from your spreadsheet as CSV or .xlsx, and use that file.")
_OTHER_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": say("That is a picture or a video."),
    rb"%PDF": say("That is a PDF."),
    rb"\{\\rtf": say("That is a document."),
    rb"\xd0\xcf\x11\xe0.*E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0": say("That workbook has a password, which must be taken off."),
    rb"\xd0\xcf\x11\xe0": say("That is an .xls workbook or another older Office file."),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": say("That is a compressed file."),
    rb"(?i)(?:\xef\xbb\xbf)?\s*+<(?:!doctype|html|table|\?xml)": say("That is a web page or an XML file."),
}
# A list of names is too little for all code pages to be told apart. With cp1250 here, French and Spanish are misread.
_GUESSED = CodePage.WESTERN, CodePage.CYRILLIC, CodePage.GREEK, CodePage.TURKISH, CodePage.MAC
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *(each.value for each in _GUESSED)]
_SAMPLE_WORDS, _LONGEST_WORD = 3, 16
_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 32_000


@dataclass(frozen=True, slots=True)
class Table:
    top: list[Line]
    """The first rows, tidied."""
    rest: Iterator[Line]
    tab: str = ""
    """Its name in a workbook. A CSV file has none."""
    is_hidden: bool = False
    fewest_rows: int = 0
    """It has at least this many, as far as is known without reading them."""
    spellings: tuple[tuple[CodePage, str], ...] = ()

    @classmethod
    def of(cls, lines: Iterator[Line], tab: str = "", is_hidden: bool = False, fewest_rows: int = 0) -> "Table":
        top = [(number, list(map(tidy, cells))) for number, cells in islice(lines, TOP_ROWS)]
        return cls(top, lines, tab, is_hidden, fewest_rows)


def text_table(data: bytes, code_page: CodePage | None, vocabulary: Vocabulary) -> Table:
    for signature, sentence in _OTHER_KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise UnreadableSheet(sentence, HOW_TO_SAVE)
    found = from_bytes(data, cp_isolation=[code_page.value] if code_page else _ENCODINGS, threshold=1.0).best()
    if found is None:
        raise UnreadableSheet(
            say("That file is not text in an encoding that can be told. Save it as CSV UTF-8 or .xlsx.")
        )
    text = str(found)
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text.lstrip()[:_SAMPLE_CHARACTERS], each, vocabulary))
    is_guessed = not (code_page or found.encoding.startswith("utf") or text.isascii())
    return replace(Table.of(_lines(text, delimiter)), spellings=_spellings(data, found.encoding) if is_guessed else ())


def _spellings(data: bytes, guess: str) -> tuple[tuple[CodePage, str], ...]:
    """Of the words with the most kinds of letters beyond A to Z."""
    words = dict.fromkeys(each[:_LONGEST_WORD] for each in re.findall(rb"[A-Za-z\x80-\xff]+", data))
    sample = b", ".join(
        nlargest(
            _SAMPLE_WORDS,
            (each for each in words if not each.isascii()),
            key=lambda word: len({each for each in word if each > 0x7F}),
        )
    )
    pages = sorted(CodePage, key=lambda each: each.value != guess)
    return tuple((each, tidy(sample.decode(each.value, "replace"))) for each in pages)


def _fit(sample: str, delimiter: str, vocabulary: Vocabulary) -> tuple[int, int]:
    """How many headings that delimiter brings out, and then how many rows of one width."""
    rows = list(islice(csv.reader(io.StringIO(sample, newline=None), delimiter=delimiter), TOP_ROWS))
    rows = [row[:MAX_COLUMNS] for row in rows if len(row) >= FEWEST_CELLS]
    headings = (sum(1 for cell in row if vocabulary.meaning_of(cell)) for row in rows)
    return max(headings, default=0), max(Counter(map(len, rows)).values(), default=0)


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    taken: list[str] = []

    def source() -> Iterator[str]:
        for line in io.StringIO(text.replace("\r\r\n", "\n"), newline=None):
            taken.append(line)
            yield line

    number = 1
    try:
        for cells in csv.reader(source(), delimiter=delimiter, skipinitialspace=True):
            if len(taken) > 1:  # A stray quotation mark would swallow the rows after it.
                next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
            if "".join(cells).strip():
                yield number, cells[:MAX_COLUMNS]
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        raise UnreadableSheet(
            say(
                "Line {line} has a quotation mark that is never closed, or a cell that is far too long. "
                "Correct that line, and try again.",
                line=number,
            )
        ) from error
