"""eXtreme Gammon's ID: `XGID=board:cube:owner:turn:dice:score:score:rules:length:max`."""

import re

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.errors import InvalidPosition
from engine.formats.positions.setups import Setup, checked
from engine.position import BAR, Position
from engine.stakes import Stakes
from engine.text import say

BOARD_CHARACTERS = BAR + 1

_FIELDS = re.compile(
    r"([0-9]{1,2}):(-1|0|1):(-1|0|1):([0-9]{2}|[0DBR]):([0-9]{1,6}):([0-9]{1,6}):([0-3]):([0-9]{1,6})(?::[0-9]*)?",
    re.IGNORECASE | re.ASCII,
)
_OWNERS = {"1": Color.WHITE, "0": None, "-1": Color.RED}
_SIGNS = {color: sign for sign, color in _OWNERS.items()}
_OFFERS = ("D", "B", "R")
_USUAL_CUBE_LIMIT = 10


def read_xgid(board: str, fields: str) -> Setup:
    """From what stands before and after the first colon."""
    seen_by_white = _position(board)
    found = _FIELDS.fullmatch(fields)
    if not found:
        # Translators: these are the fields of the ID, in order. The owner is the cube's, and the length is the match's.
        raise InvalidPosition(say("after its board an XGID has cube, owner, turn, dice, two scores, rules and length"))
    cube, owner, turn, dice, white, red, rules, length = found.groups()
    on_roll = _OWNERS[turn] or Color.RED  # GNU Backgammon reads a turn of 0 this way.
    is_money = not int(length)
    stakes = Stakes(
        int(length),
        ByColor(int(white), int(red)),
        Cube(2 ** int(cube), _OWNERS[owner]),
        crawford=not is_money and bool(int(rules) & 1),
        jacoby=is_money and bool(int(rules) & 1),
        beavers=is_money and bool(int(rules) & 2),
    )
    position = seen_by_white if on_roll is Color.WHITE else seen_by_white.flipped()
    if dice.upper() in _OFFERS:
        return checked(Setup(position, on_roll, stakes, doubled=True, beavers=_OFFERS.index(dice.upper())))
    return checked(Setup(position, on_roll, stakes, divmod(int(dice), 10) if int(dice) else None))


def write_xgid(setup: Setup) -> str:
    """With its `XGID=` prefix."""
    position, stakes = setup.seen_by(Color.WHITE), setup.stakes
    board = "".join(
        _letter("A", position.mine[place] if place else 0)
        or _letter("a", position.theirs[BAR - place] if place < BAR else 0)
        or "-"
        for place in range(BOARD_CHARACTERS)
    )
    cube = stakes.cube.value.bit_length() - 1
    fields = (
        board,
        cube,
        _SIGNS[stakes.cube.owner],
        _SIGNS[setup.on_roll],
        _OFFERS[setup.beavers] if setup.doubled else "".join(map(str, setup.dice or (0, 0))),
        *stakes.score.both,
        int(stakes.crawford) if stakes.length else stakes.jacoby + 2 * stakes.beavers,
        stakes.length,
        max(cube, _USUAL_CUBE_LIMIT),
    )
    return "XGID=" + ":".join(map(str, fields))


def _position(board: str) -> Position:
    if len(board) != BOARD_CHARACTERS:
        raise InvalidPosition(say("an XGID's board is 26 letters and dashes, and that has {length}", length=len(board)))
    if board[0].isupper() or board[BAR].islower():
        raise InvalidPosition(say("that XGID puts a checker on the other side's bar"))
    white = {place: ord(letter) - ord("A") + 1 for place, letter in enumerate(board) if letter.isupper()}
    red = {BAR - place: ord(letter) - ord("a") + 1 for place, letter in enumerate(board) if letter.islower()}
    return Position.of(white, red)


def _letter(first: str, count: int) -> str:
    return chr(ord(first) + count - 1) if count else ""
