"""The players' terms that a text relies on. Each fact names its own, so that no language has to be searched."""

from dataclasses import dataclass
from enum import IntFlag, auto

from engine.text import Words, sentences


class Jargon(IntFlag):
    """Posted buttons hold these bits, so new ones go at the end."""

    NONE = 0
    NOTATION = auto()
    PIP = auto()
    MADE_POINT = auto()
    BLOT = auto()
    HIT = auto()
    HOME_BOARD = auto()
    OUTFIELD = auto()
    BEAR_OFF = auto()
    SHOT = auto()
    DIRECT_NUMBER = auto()
    DUPLICATION = auto()
    BUILDER = auto()
    SPARE = auto()
    SLOT = auto()
    COVER = auto()
    PRIME = auto()
    ATTACK_ZONE = auto()
    BURY = auto()
    BACK_CHECKER = auto()
    ANCHOR = auto()
    CONTACT = auto()
    CLEAR = auto()
    CROSSOVER = auto()
    WASTE = auto()
    GAMMON = auto()
    CUBE = auto()
    AWAY = auto()
    CRAWFORD = auto()
    WINDOW = auto()
    TAKE_POINT = auto()
    TOO_GOOD = auto()
    MONEY_PLAY = auto()
    JACOBY = auto()
    BEAVER = auto()
    EQUITY = auto()
    BLUNDER = auto()
    DECISION = auto()
    PR = auto()
    LUCK = auto()
    KIND = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    text: Words = ""
    jargon: Jargon = Jargon.NONE

    def then(self, *others: "Reason") -> "Reason":
        """One text of all their sentences."""
        jargon = self.jargon
        for each in others:
            jargon |= each.jargon
        return Reason(sentences(*(each.text for each in (self, *others))), jargon)
