"""How long the bot waits for things. Only tests and benchmarks choose other values."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    sweep_seconds: float = 10
    """Between two looks for work that has fallen due."""
    stall_seconds: float = 30
    """A gap this long between two sweeps means that the process or its database stood still."""
    patience_seconds: float = 1
    """Discord allows three seconds for a first response. Work that takes longer than this is acknowledged."""
    request_seconds: float = 5
    """The longest wait for one request to Discord, its retries included."""
    straggling_seconds: float = 15
    """How long a request that got no answer may yet take effect."""
    double_tap_seconds: float = 0.7
    """A button that is pressed sooner than this after it appeared cannot have been read."""


USUAL_TIMING = Timing()
