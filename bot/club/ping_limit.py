"""How often one member may have another notified."""

from collections import OrderedDict
from collections.abc import Callable

UNANSWERED_AN_HOUR = 3
MOST_PAIRS = 50_000
_HOUR = 3600


class PingLimit:
    """By user id, in all servers together. A restart forgets, and errs towards a ping."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._unanswered: OrderedDict[tuple[int, int], tuple[float, ...]] = OrderedDict()
        """The times of the latest pings, by sender and recipient. The pair that has been quiet longest is first."""

    def spend(self, sender: int, recipient: int) -> bool:
        """Count a ping. False if it is one too many."""
        now = self._now()
        recent = [each for each in self._unanswered.get((sender, recipient), ()) if now < each + _HOUR]
        if len(recent) >= UNANSWERED_AN_HOUR:
            return False
        self._keep(sender, recipient, (*recent, now))
        return True

    def answered(self, sender: int | None, *, by: int | None) -> None:
        if sender and by:
            self._unanswered.pop((sender, by), None)

    def agreed(self, one: int | None, other: int | None) -> None:
        """To a match, or on a result. Each has answered the other."""
        self.answered(one, by=other)
        self.answered(other, by=one)

    def declined(self, sender: int | None, *, by: int) -> None:
        """It uses up the whole hour's pings."""
        if sender:
            self._keep(sender, by, (self._now(),) * UNANSWERED_AN_HOUR)

    def forget_idle(self) -> None:
        while self._unanswered and next(iter(self._unanswered.values()))[-1] + _HOUR <= self._now():
            self._unanswered.popitem(last=False)

    def _keep(self, sender: int, recipient: int, times: tuple[float, ...]) -> None:
        self._unanswered[sender, recipient] = times
        self._unanswered.move_to_end((sender, recipient))
        if len(self._unanswered) > MOST_PAIRS:
            self._unanswered.popitem(last=False)
