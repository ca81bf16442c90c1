"""Pairing a Swiss round, as the cheapest way to match everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from engine.events.field import Field

Pair = tuple[int, int]
"""The lower number first."""

_BYE = 0
"""A stand-in opponent, where the number of players is odd."""
# Each outweighs any sum of the next. Below them come the seeds.
_REMATCH, _GAP_SQUARED = 10**12, 10**5


def pair_off(field: Field, players: Sequence[int], *, looks_ahead: bool) -> list[tuple[int, int | None]]:
    """The leaders' matches first. With `looks_ahead`, it leaves a next round without a rematch if it can."""
    wins, costs = field.wins(), _costs(field, players)
    best = _cheapest(costs)
    if looks_ahead and not _leaves_a_round(costs, best):
        fresh = {pair: cost for pair, cost in costs.items() if cost < _REMATCH}
        ways_on = (each for each in _others(fresh, best) if len(each) == len(best) and _leaves_a_round(costs, each))
        best = min(ways_on, key=lambda each: sum(costs[pair] for pair in each), default=best)
    ordered = sorted(best, key=lambda pair: (_BYE in pair, -wins[pair[0]] - wins[pair[1]], pair))
    return [(second, None) if first == _BYE else (first, second) for first, second in ordered]


def _costs(field: Field, players: Sequence[int]) -> dict[Pair, int]:
    wins = field.wins()
    met = Counter(tuple(sorted(side or _BYE for side in each.sides)) for each in field.fixtures)
    order = sorted(players, key=lambda each: (-wins[each], each))
    level_with = Counter(wins[each] for each in order)
    costs = {}
    for (high, first), (low, second) in combinations(enumerate(order), 2):
        pair, gap = (min(first, second), max(first, second)), wins[first] - wins[second]
        # Among equals, the upper half meets the lower.
        apart = low - high if gap else abs(low - high - level_with[wins[first]] // 2)
        costs[pair] = _REMATCH * met[pair] + _GAP_SQUARED * gap**2 + apart
    if len(order) % 2:
        fewest = min(met[_BYE, each] for each in order)
        for from_last, each in enumerate(reversed(order)):
            if met[_BYE, each] == fewest:
                costs[_BYE, each] = _GAP_SQUARED * (wins[each] - wins[order[-1]] + 1) ** 2 + 4 * from_last
    return costs


def _others(costs: dict[Pair, int], pairs: set[Pair]) -> Iterator[set[Pair]]:
    """The cheapest draw without each of these pairs in turn."""
    for barred in sorted(pairs):
        yield _cheapest({pair: cost for pair, cost in costs.items() if pair != barred})


def _leaves_a_round(costs: dict[Pair, int], pairs: set[Pair]) -> bool:
    left = [pair for pair, cost in costs.items() if cost < _REMATCH and pair not in pairs]
    choices = Counter(each for pair in left for each in pair)
    # If each could still meet half of the others, a draw exists (Dirac's theorem), so a large field needs no search.
    if all(choices[each] >= len(pairs) for pair in pairs for each in pair):
        return True
    return len(_matching((*pair, 1) for pair in left)) == len(pairs)


def _cheapest(costs: dict[Pair, int]) -> set[Pair]:
    most = max(costs.values(), default=0) + 1
    return _matching((*pair, most - cost) for pair, cost in costs.items())


def _matching(edges: Iterable[tuple[int, int, int]]) -> set[Pair]:
    import networkx  # Here, since it takes 20 MB and most servers never hold a Swiss.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return {(min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True)}
