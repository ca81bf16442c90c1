"""Which servers a process answers for. It follows from their ids, so no row names a shard."""

from dataclasses import dataclass
from math import gcd


@dataclass(frozen=True, slots=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    def shard_of(self, guild_id: int) -> int:
        """Discord's own formula."""
        return (guild_id >> 22) % self.count

    def owns(self, guild_id: int) -> bool:
        return self.shard_of(guild_id) in self.ids

    def overlaps(self, other: "Shards") -> bool:
        """Whether some server belongs to both, whatever their counts."""
        step = gcd(self.count, other.count)
        return not {each % step for each in self.ids}.isdisjoint(each % step for each in other.ids)

    def condition(self, column: str = "guild_id") -> str:
        """`owns`, in SQL."""
        return f"({column} >> 22) % {self.count:d} IN ({', '.join(f'{each:d}' for each in self.ids)})"


UNSHARDED = Shards()
