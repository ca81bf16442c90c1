"""Where a match of which only the day is known stands among the others, and in which season."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

from bot.club import house_rules
from bot.store.database import Reader
from bot.store.tables.ratings import seasons

_NOON, _DAY_SECONDS = time(12), 24 * 3600


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo
    starts: Sequence[float]
    """Of each season from the second."""

    def day_at(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self.zone).date()

    def moment_on(self, day: date, hour: time | None = None) -> float:
        """By default noon. The day on which a season began belongs to that season."""
        moment = datetime.combine(day, _NOON if hour is None else hour, self.zone).timestamp()
        later = self.starts[bisect_right(self.starts, moment) : bisect_right(self.starts, moment + _DAY_SECONDS)]
        return moment if hour is not None else max([moment, *(each for each in later if self.day_at(each) == day)])

    def span_of(self, day: date) -> tuple[float, float]:
        return self.moment_on(day, time.min), self.moment_on(day, time.max)

    def season_at(self, moment: float) -> int:
        return bisect_right(self.starts, moment) + 1

    def is_in_ended_season(self, day: date) -> bool:
        return self.season_at(self.moment_on(day)) <= len(self.starts)


async def of_server(db: Reader, home_id: int) -> Calendar:
    return Calendar(await house_rules.time_zone(db, home_id), await seasons.starts(db, home_id))
