"""Positions as bgsage takes them."""

from engine.position import BAR, Position

Board = list[int]
"""The opponent's bar, the points 1 to 24 (the mover's checkers positive), then the mover's bar."""


def native_board(position: Position) -> Board:
    mine, theirs = position.mine, position.theirs
    points = [own - opposing for own, opposing in zip(mine[1:BAR], theirs[BAR - 1 : 0 : -1], strict=True)]
    return [theirs[BAR], *points, mine[BAR]]
