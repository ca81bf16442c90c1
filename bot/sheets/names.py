"""People's text, tidied, and when two spellings are one name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

# Colour codes, controls, halves of characters, and marks that are invisible or turn the text round.
# Joiners stay, since they are part of spelling.
_UNSEEN = re.compile(
    r"\x1b\[[0-9;]{0,20}m|"
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# Turkish has two kinds of i, whose capitals differ from everyone else's. Greek capitals lose their accents.
_LOST_IN_CAPITALS = re.compile(r"(?<=i)\u0307|(?<=[α-ω])\u0301|(?<=[α-ω]\u0308)\u0301")
_ALIKE = str.maketrans({"ı": "i", "’": "'", "‘": "'", "\u200c": None, "\u200d": None, "\ufe0f": None})
_GUARD = re.compile(r"'(?=[\W\d]|.*\d|(?:true|false)$)", re.IGNORECASE)
_SHOWN_CHARACTERS = 40


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing that a terminal would obey."""
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def shown(text: str, most: int = _SHOWN_CHARACTERS) -> str:
    text = tidy(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from working it out. That of 't Hart guards nothing."""
    return text[1:].lstrip() if _GUARD.match(text) else text


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for spellings that differ only in letter case, stray spaces or Unicode form."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", tidy(name)).casefold())
    return unicodedata.normalize("NFC", tidy(_LOST_IN_CAPITALS.sub("", folded).translate(_ALIKE)))


def usual_spellings(counts: Counter[str]) -> Mapping[str, str]:
    """For each spelling, the one to use: in mixed case if there is one, then the commonest, then the first."""
    best: dict[str, str] = {}
    ranked = sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name]))
    return {name: best.setdefault(name_key(name), name) for name in ranked}
