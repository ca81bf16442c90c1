"""Which homes a process answers for. It follows from their ids, so no row names a shard."""

from dataclasses import dataclass
from math import gcd


@dataclass(frozen=True, slots=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    def shard_of(self, home_id: int) -> int:
        """Discord's own formula. What belongs to no server is shard 0's, as it is for Discord."""
        return (home_id >> 22) % self.count if home_id > 0 else 0

    @property
    def has_first(self) -> bool:
        """Whether it is this process that does what only one should."""
        return 0 in self.ids

    def owns(self, home_id: int) -> bool:
        return self.shard_of(home_id) in self.ids

    def overlaps(self, other: "Shards") -> bool:
        """Whether some server belongs to both, whatever their counts."""
        step = gcd(self.count, other.count)
        return not {each % step for each in self.ids}.isdisjoint(each % step for each in other.ids)

    def condition(self, *, with_private: bool = False) -> str:
        """`owns`, in SQL. It takes in only servers unless told otherwise, so no job meets another home unawares.

        Without the plus signs, SQLite would walk an index of homes, and so every row, in place of a partial index.
        """
        ids = ", ".join(f"{each:d}" for each in self.ids)
        servers = f"+home_id > 0 AND (home_id >> 22) % {self.count:d} IN ({ids})"
        return f"(+home_id < 0 OR {servers})" if with_private and self.has_first else servers


UNSHARDED = Shards()
