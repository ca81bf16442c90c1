"""From a file's bytes to its lines."""

import codecs
import re
from collections.abc import Iterator
from math import inf

from charset_normalizer import from_bytes

from engine.formats.errors import not_a_match, too_much
from engine.formats.limits import MAX_LINE_CHARACTERS, MAX_LINES, MAX_TEXT_BYTES, PIECE_BYTES
from engine.text import plural, say

# Latin-1 takes any bytes. UTF-16 without its mark is left out, since an 8-bit file can pass for it; such a file is
# read all the same, once its zeros are dropped.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_OTHER_KINDS = {
    # Translators: of a file that was sent in place of a match. Advice follows as a sentence of its own.
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": say("that is a picture or a video"),
    rb"%PDF|\{\\rtf|\xd0\xcf\x11\xe0": say("that is a document"),
    rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf": say("that is a compressed file"),
    rb"(?i)\s*+<(?:!doctype|html|\?xml)": say("that is a web page"),
}
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029")
_MOST_KEPT_CHARACTERS = 4 * MAX_LINE_CHARACTERS
"""Of a line. It may yet come within the limit once its spaces are squeezed."""
_WIDE_SPACE = re.compile(r"[^\S\t ]")
_INVISIBLE = re.compile(r"[\x00\x1a\ufeff\u200b]++|\x1b\[[0-9;]{0,20}m")


def read_text(data: bytes) -> Iterator[str]:
    """In pieces: whole, a file with one emoji in it would take four bytes for every character."""
    if not data or data.isspace():
        raise not_a_match(say("that file is empty"))
    for signature, problem in _OTHER_KINDS.items():
        if re.match(signature, data[:PIECE_BYTES], re.DOTALL):
            raise not_a_match(problem)
    # A match is no prose, and judged as prose it is misread. With so small a sample, the first encoding that fits wins.
    found = from_bytes(
        data[:MAX_TEXT_BYTES], cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=inf, preemptive_behaviour=False
    ).best()
    pieces = (data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES))
    decoded = codecs.iterdecode(pieces, found.encoding if found else "latin_1", "replace")
    return (_INVISIBLE.sub("", piece) for piece in decoded)


def split_lines(text: str) -> list[str]:
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    if text.count("\n") > MAX_LINES:
        raise too_much(
            plural(
                "that file holds over {count} line, more than a match needs",
                "that file holds over {count} lines, more than a match needs",
                MAX_LINES,
            )
        )
    return [_WIDE_SPACE.sub(" ", line.rstrip()[:_MOST_KEPT_CHARACTERS]) for line in text.split("\n")]
