"""Which requests go wrong, and how long the others take. It touches only HTTP: the gateway stays up."""

import asyncio
import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from harness.loopback.calls import Call
from harness.loopback.faults import Fault, ServerError

_UNAVAILABLE = ServerError(503)


@dataclass(eq=False)
class Rule:
    pick: Callable[[Call], Fault | None]
    times: int | None = None
    calls: list[Call] = field(default_factory=list)
    """Those that it has struck."""
    struck: asyncio.Event = field(default_factory=asyncio.Event)
    """Set as the first of them arrives, which is before any effect."""


class Weather:
    """Of the rules that fit a request, the newest decides."""

    def __init__(self) -> None:
        self.latency_seconds = (0.0, 0.0)
        """The least and the most that a round trip takes."""
        self.uplink_bytes_a_second = math.inf
        self.added: list[Rule] = []
        """Every rule that `add` has made, including those that have been removed."""
        self._rules: list[Rule] = []
        self._rng = random.Random(0)

    def add(
        self,
        method: str,
        path: str,
        fault: Fault,
        *,
        times: int | None = 1,
        when: Callable[[Call], object] | None = None,
    ) -> Rule:
        """Strike the next requests that fit, or with `times=None` all of them.

        `method` and `path` are shell patterns, such as `/channels/*/threads`, and a `*` spans slashes.
        """

        def pick(call: Call) -> Fault | None:
            return fault if _fits(call, method, path) and (when is None or when(call)) else None

        self._rules.append(rule := Rule(pick, times))
        self.added.append(rule)
        return rule

    def remove(self, rule: Rule) -> None:
        if rule in self._rules:
            self._rules.remove(rule)

    def clear(self) -> None:
        """No more requests are struck. One that hangs already stays hung."""
        self._rules.clear()

    @contextmanager
    def outage(self, fault: Fault = _UNAVAILABLE) -> Iterator[Rule]:
        """Every request fails."""
        rule = self.add("*", "*", fault, times=None)
        try:
            yield rule
        finally:
            self.remove(rule)

    @contextmanager
    def mix(self, faults: Sequence[Fault], *, seed: int, share: float, path: str = "*") -> Iterator[Rule]:
        """That share of requests each meet one of the faults. The seed fixes which, by their order of arrival."""
        rng = random.Random(seed)
        rule = Rule(lambda call: rng.choice(faults) if _fits(call, "*", path) and rng.random() < share else None)
        self._rules.append(rule)
        try:
            yield rule
        finally:
            self.remove(rule)

    def fault_for(self, call: Call) -> Fault | None:
        for rule in reversed(self._rules):
            if len(rule.calls) != rule.times and (fault := rule.pick(call)):
                rule.calls.append(call)
                rule.struck.set()
                return fault
        return None

    async def travel(self, uploaded_bytes: int = 0) -> None:
        """One way."""
        if seconds := self._rng.uniform(*self.latency_seconds) / 2 + uploaded_bytes / self.uplink_bytes_a_second:
            await asyncio.sleep(seconds)


def _fits(call: Call, method: str, path: str) -> bool:
    return fnmatchcase(call.method, method) and fnmatchcase(call.path, path)
