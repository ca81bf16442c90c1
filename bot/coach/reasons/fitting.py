"""Keeping a reason short enough for a phone, in whatever language it is read."""

from dataclasses import dataclass

from engine.text import Language, Text, Words

MAX_CHARACTERS = 270
"""What a phone has room for, between a board and its buttons."""


@dataclass(frozen=True)
class Fitted(Text):
    """The first of its wordings that there is room for, or else the last."""

    wordings: tuple[Words, ...]

    def worded(self, language: Language) -> str:
        for each in self.wordings:
            if len(text := language.word(each)) <= MAX_CHARACTERS:
                break
        return text
