"""When to try again what has failed."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Backoff:
    """Each wait is twice the last."""

    first_seconds: float
    retries: int

    def retry_at(self, now: float, failures: int) -> float | None:
        """`failures` counts those before this one. None once the retries are used up."""
        return now + self.first_seconds * 2.0**failures if failures < self.retries else None
