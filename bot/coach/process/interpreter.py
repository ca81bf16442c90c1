"""Keeping the event loop quick while a thread of the same process counts in Python."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SHORT_SECONDS = 0.0005


class Interpreter:
    """Each time that the loop touches a socket or the database, it must wait out a thread's turn at the GIL.

    One move does that many times. Short turns cost CPU, so they are taken only while they are needed.
    """

    def __init__(self) -> None:
        self._jobs = 0
        self._usual_seconds = sys.getswitchinterval()

    @contextmanager
    def shared(self) -> Iterator[None]:
        self._jobs += 1
        sys.setswitchinterval(_SHORT_SECONDS)
        try:
            yield
        finally:
            self._jobs -= 1
            if not self._jobs:
                sys.setswitchinterval(self._usual_seconds)
