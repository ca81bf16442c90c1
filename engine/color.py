"""The two sides of a match, and values that come one per side."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

T = TypeVar("T")


class Color(Enum):
    """White is the challenger."""

    WHITE = "white"
    RED = "red"

    @property
    def opponent(self) -> Color:
        return Color.RED if self is Color.WHITE else Color.WHITE


@dataclass(frozen=True, slots=True)
class ByColor(Generic[T]):
    white: T
    red: T

    def __getitem__(self, color: Color) -> T:
        return self.white if color is Color.WHITE else self.red

    @property
    def both(self) -> tuple[T, T]:
        return self.white, self.red

    def replacing(self, color: Color, value: T) -> ByColor[T]:
        return ByColor(value, self.red) if color is Color.WHITE else ByColor(self.white, value)
