"""The ways in which one request can go wrong. With `effect_first`, Discord has done what was asked all the same."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Slow:
    """Answered late. Without `effect_first` it also takes effect late, even if the bot has stopped waiting."""

    seconds: float
    _: KW_ONLY
    effect_first: bool = False


@dataclass(frozen=True, kw_only=True)
class Hang:
    """Never answered."""

    effect_first: bool = False


@dataclass(frozen=True, kw_only=True)
class Drop:
    """The connection is cut: closed in good order, or else reset."""

    effect_first: bool = False
    resets: bool = False


@dataclass(frozen=True)
class ServerError:
    status: int = 502
    _: KW_ONLY
    effect_first: bool = False


@dataclass(frozen=True)
class TooMany:
    """A 429 that the bot did not earn. Until the wait is over, its bucket refuses other requests too."""

    retry_after: float
    _: KW_ONLY
    is_global: bool = False
    code: int | None = None
    """Some carry one, such as 20028 for a channel's writes."""


@dataclass(frozen=True)
class Refuse:
    """One of Discord's numbered errors, such as 403 and 50013 for a missing permission."""

    status: int
    code: int


Fault = Slow | Hang | Drop | ServerError | TooMany | Refuse


def hides_effect(fault: Fault | None) -> bool:
    """Whether the request can take effect without the bot's hearing of it in time."""
    return isinstance(fault, Slow) or (isinstance(fault, Hang | Drop | ServerError) and fault.effect_first)


def every_fault(longest_delay_seconds: float) -> list[Fault]:
    """Each that can befall a bot that does nothing wrong."""
    faults: list[Fault] = [
        ServerError(500),
        ServerError(503),
        TooMany(longest_delay_seconds),
        TooMany(1, is_global=True),
    ]
    for first in (False, True):
        faults += [Slow(longest_delay_seconds / each, effect_first=first) for each in (1, 4)]
        faults += [Hang(effect_first=first), Drop(effect_first=first), ServerError(502, effect_first=first)]
    return faults
