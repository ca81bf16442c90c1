"""When a shard was last known to be serving, which is how an outage is measured."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Heartbeat:
    shard_count: int
    shard_id: int
    settled_at: float
    """Up to here, time was either served or given back."""
    heard_at: float
    """The last word from Discord's gateway."""
