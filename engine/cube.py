"""The doubling cube."""

from dataclasses import dataclass

from engine.color import Color


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Color | None = None
    """None while the cube is centred."""
