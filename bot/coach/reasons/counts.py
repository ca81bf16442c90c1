"""What a player counts by looking at the board. Points are the mover's, also where the opponent stands on them."""

from engine.position import BAR, HOME_POINTS, Position

HOME = range(1, HOME_POINTS + 1)
OPPOSING_HOME = range(BAR - HOME_POINTS, BAR)
OUTFIELDS = range(HOME.stop, OPPOSING_HOME.start)
BACK = range(OPPOSING_HOME.start - 1, BAR)
"""The opponent's bar point and home board."""
MIDPOINT = 13
DIRECT = range(1, 7)
"""The distances that one die covers."""
_ZONE_ENDS = 11


def held(position: Position) -> set[int]:
    return {point for point in range(1, BAR) if position.mine[point] > 1}


def closed(position: Position) -> int:
    """How many home points are made."""
    return sum(position.mine[point] > 1 for point in HOME)


def last_opponent(position: Position) -> int:
    """Where the opponent's rearmost checker stands: 0 on the bar. Only higher points are in its way."""
    return BAR - position.flipped().rearmost


def blots(position: Position) -> list[int]:
    """Those that an opposing checker has still to pass."""
    return [point for point in range(last_opponent(position) + 1, BAR) if position.mine[point] == 1]


def lead(position: Position) -> int:
    """In pips; negative when behind."""
    return position.flipped().pips - position.pips


def back_checkers(position: Position) -> int:
    """Those on the bar included."""
    return sum(position.mine[BACK.start :])


def zone(position: Position) -> int:
    """The checkers near enough to join an attack in the home board."""
    return sum(position.mine[1 : _ZONE_ENDS + 1])


def prime(position: Position) -> int:
    """The longest row of points in the way of an opposing checker."""
    longest = run = 0
    for point in range(last_opponent(position) + 1, BAR):
        run = run + 1 if position.mine[point] > 1 else 0
        longest = max(longest, run)
    return longest


def spares(position: Position, point: int) -> int:
    """The checkers that can leave without breaking a point."""
    count = position.mine[point]
    return count if count < 2 else count - 2


def builders(position: Position, target: int) -> int:
    """From how many different points a spare checker reaches `target` with one die."""
    return sum(spares(position, target + distance) > 0 for distance in DIRECT)


def spread(position: Position) -> int:
    """How many points on the mover's side of the board have a spare checker that is still in play."""
    return sum(spares(position, point) > 0 for point in range(3, MIDPOINT))


def spare_pips(position: Position) -> int:
    """How far the spare checkers in the outfields can move before they are home."""
    return sum(spares(position, point) * (point - HOME_POINTS) for point in OUTFIELDS)


def pips_to_get_home(position: Position) -> int:
    return sum(count * max(point - HOME_POINTS, 0) for point, count in enumerate(position.mine))


def pips_to_get_out(position: Position) -> int:
    """Of the opponent's home board, which saves a backgammon."""
    return sum(count * max(point - OUTFIELDS[-1], 0) for point, count in enumerate(position.mine))


def crossovers(position: Position) -> int:
    """How many times a checker must pass into the next quarter of the board before all are home."""
    return sum(count * ((point - 1) // HOME_POINTS) for point, count in enumerate(position.mine) if point)
