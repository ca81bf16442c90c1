"""Where a button leads. That travels in its custom id, so it needs no stored state and outlives the process."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, ParamSpec, cast

P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Target:
    """A route's name and its arguments."""

    name: str
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return ":".join(map(str, (self.name, *self.numbers)))

    @classmethod
    def read(cls, custom_id: str) -> Target:
        """Raises ValueError for an id that no route could have made."""
        name, *words = custom_id.split(":")
        return cls(name, tuple(map(int, words)))

    @property
    def without_last(self) -> Target:
        return Target(self.name, self.numbers[:-1])


class Route(Generic[P]):
    """`shape` is never called. Its signature is what a button must give, and what the handler must take.

    A route that `commits` does something that cannot be taken back, so a double tap must not set it off.
    """

    def __init__(self, name: str, shape: Callable[P, None], *, commits: bool = False) -> None:
        self.name = name
        self.commits = commits
        self.signature = inspect.signature(shape)

    def __call__(self, *numbers: P.args, **_keywords: P.kwargs) -> Target:
        return Target(self.name, cast("tuple[int, ...]", numbers))

    def fits(self, target: Target) -> bool:
        try:
            self.signature.bind(*target.numbers)
        except TypeError:
            return False
        return target.name == self.name
