"""How large and how long a storm is."""

from dataclasses import dataclass

from harness.loopback.faults import Fault
from harness.loopback.limits import THREADS, Limit
from harness.process import LAUNCHER


@dataclass(frozen=True, kw_only=True)
class Blow:
    outage: Fault | None = None
    """What every request meets while it lasts."""
    kills: bool = False
    """With an outage, halfway through it."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    seed: int
    tables: int
    """Pairs that play match after match."""
    entrants: int
    """In the knockout."""
    circles: int = 0
    """Of friends who play outside the bot's servers. Each is six pairs, in four kinds of chat."""
    blows: tuple[Blow, ...]
    spell_seconds: float
    """About this much of the mix of faults comes before each blow, and after the last."""
    fault_share: float = 0.05
    longest_delay_seconds: float = 8
    """Of a slow answer, or a forced 429."""
    latency_seconds: tuple[float, float] = (0.05, 0.3)
    threads: Limit = THREADS
    outage_seconds: float = 45
    time_left_seconds: float = 30
    """On every live clock as an outage begins. It is less than the outage, or no bot could fail."""
    unnoticed_seconds: float = 25
    """What a clock may lose of an outage: a request's bound and a sweep as it begins, and a sweep before a pause."""
    think_seconds: tuple[float, float] = (1, 4)
    resend_seconds: float = 4
    """A member sends again what has had no answer for this long."""
    resigning: float = 0.01
    """The chance that a member resigns in place of a decision. In the knockout it is five times that."""
    patience_seconds: float = 60
    """For anything that the bot should do by itself. Then the storm notes the failure and goes on."""
    hurried: bool = False
    """Whether the bot's waits are shortened, as in tests."""
    validates: bool = False
    module: str = LAUNCHER
    """What is run as the bot."""
