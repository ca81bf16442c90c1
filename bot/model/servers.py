"""What a server's admins have chosen."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rules:
    always_threads: bool = False
    channels: frozenset[int] = frozenset()
    """Where matches may start; empty for anywhere."""
    time_zone: str = "UTC"
    rates_reports: bool = False
    language: str | None = None
    """Of public posts. None follows the server's own in Discord."""
