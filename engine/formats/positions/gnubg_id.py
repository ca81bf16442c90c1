"""GNU Backgammon's ID: a Position ID, a colon and a Match ID."""

import base64

from engine.actions import Win
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.errors import InvalidPosition
from engine.formats.positions.setups import Setup, checked
from engine.position import Position
from engine.stakes import Stakes
from engine.text import say

_BITS = {
    "cube": 4,
    "owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "state": 3,
    "to_act": 1,
    "doubled": 1,
    "resignation": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "red_score": 15,
    "white_score": 15,
    "no_jacoby": 1,
}
_MATCH_BYTES = 9
_PLAYERS = (Color.RED, Color.WHITE)
_CENTRED = 3
_PLAYING, _OVER, _DROPPED = 1, 2, 4


def read_gnubg_id(position_id: str, match_id: str | None) -> Setup:
    """A Position ID alone is a money game with White to roll and the cube centred."""
    position = Position.from_id(position_id)
    if match_id is None:
        return checked(Setup(position, Color.WHITE, Stakes(0)))
    bits = int.from_bytes(base64.b64decode(match_id), "little")
    fields = {}
    for name, width in _BITS.items():
        bits, fields[name] = divmod(bits, 1 << width)
    if bits or fields["owner"] == 2 or fields["state"] > _DROPPED:
        # Translators: "Match ID" is GNU Backgammon's name for the second half of its ID.
        raise InvalidPosition(say("that Match ID is damaged: copy it again"))
    stakes = Stakes(
        fields["length"],
        ByColor(fields["white_score"], fields["red_score"]),
        Cube(2 ** fields["cube"], None if fields["owner"] == _CENTRED else _PLAYERS[fields["owner"]]),
        crawford=bool(fields["crawford"]),
        jacoby=not fields["length"] and not fields["no_jacoby"],
    )
    dice, is_over = (fields["first_die"], fields["second_die"]), fields["state"] >= _OVER
    return checked(
        Setup(
            position,
            _PLAYERS[fields["on_roll"]],
            stakes,
            dice if any(dice) else None,
            doubled=bool(fields["doubled"]) and not is_over,
            resignation=Win(fields["resignation"]) if fields["resignation"] else None,
            is_over=is_over,
        )
    )


def write_gnubg_id(setup: Setup) -> str:
    stakes = setup.stakes
    first_die, second_die = sorted(setup.dice or (0, 0), reverse=True)
    fields = {
        "cube": stakes.cube.value.bit_length() - 1,
        "owner": _PLAYERS.index(stakes.cube.owner) if stakes.cube.owner else _CENTRED,
        "on_roll": _PLAYERS.index(setup.on_roll),
        "crawford": stakes.crawford,
        "state": _OVER if setup.is_over else _PLAYING,
        "to_act": _PLAYERS.index(setup.to_act),
        "doubled": setup.doubled,
        "resignation": setup.resignation or 0,
        "first_die": first_die,
        "second_die": second_die,
        "length": stakes.length,
        "red_score": stakes.score.red,
        "white_score": stakes.score.white,
        "no_jacoby": not stakes.jacoby,
    }
    bits = 0
    for name, width in reversed(_BITS.items()):
        bits = bits << width | fields[name]
    return f"{setup.position.id}:{base64.b64encode(bits.to_bytes(_MATCH_BYTES, 'little')).decode()}"
