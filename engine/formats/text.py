"""From a file's bytes to its lines."""

import codecs
import re

from engine.formats.errors import UnreadableMatch

HOW_TO_EXPORT = (
    "export the match as text (.mat or .txt): in eXtreme Gammon or GNU Backgammon use File, Export and "
    "choose the Jellyfish match format, and on a site download the match as text"
)

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_KINDS = {
    rb"RGMH": "an eXtreme Gammon file",
    rb"\s*\(\s*;\s*[A-Z]{2}\[": "an SGF file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": "a picture or a video",
    rb"%PDF|\{\\rtf|\xd0\xcf\x11\xe0": "a document",
    rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf": "a compressed file",
    rb"(?i)\s*<(?:!doctype|html|\?xml)": "a web page",
}
_LINE_END = re.compile(r"\r{0,2}\n|[\r\u2028\u2029]")
_WIDE_SPACE = re.compile(r"[^\S\t ]")
_INVISIBLE = re.compile(r"[\x00\x1a\ufeff\u200b]|\x1b\[[0-9;]{0,20}m")


def read_lines(data: bytes) -> list[str]:
    if not data.strip():
        raise UnreadableMatch(f"that file is empty, so {HOW_TO_EXPORT}")
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise UnreadableMatch(f"that is {kind}, so {HOW_TO_EXPORT}")
    lines = _LINE_END.split(_INVISIBLE.sub("", _decoded(data)))
    return [_WIDE_SPACE.sub(" ", line).rstrip() for line in lines]


def _decoded(data: bytes) -> str:
    """Everything but the names is ASCII, so a wrong guess can spoil nothing else."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.count(0) > len(data) // 3:
        return data.decode("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
