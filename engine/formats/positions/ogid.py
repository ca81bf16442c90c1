"""OpenGammon's ID: `white:black:cube:dice:last to act:state:score:score:length:move:checkers`. It is only read."""

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.errors import InvalidPosition
from engine.formats import gammonview
from engine.formats.positions.setups import Setup, checked
from engine.position import BAR, CHECKERS, Position
from engine.stakes import Stakes
from engine.text import say

PATTERN = (
    r"[0-9a-p]*:[0-9a-p]*:[BWND?][0-9]{1,2}[OTPN]:[0-9]{0,2}:[WB]"
    r"(?::[A-Z]{0,2}(?::[0-9]{1,6}:[0-9]{1,6}:[0-9]{1,6}(?:[LC]|G[0-9]{0,6})?(?::[0-9]{1,6}){0,2})?)?"
)

_ENDED = ("P", "G", "M", "F", "RG", "RM", "FF")


def read_ogid(text: str) -> Setup:
    """From text that matches `PATTERN`."""
    white, black, *_ = text.split(":")
    if set(white) & set(black):  # The library would let them cancel out.
        raise InvalidPosition(say("that OGID puts both sides on one point"))
    try:
        fields = gammonview.ogid_fields(text)
    except ValueError:
        raise InvalidPosition(
            say("that OGID has impossible dice, a cube over 64, or a checker on the wrong bar")
        ) from None
    if fields["nrof_checkers"] != CHECKERS:
        raise InvalidPosition(say("that OGID is of a game that is not played with 15 checkers"))
    board, to_act = fields["board"], Color.WHITE if fields["mover_is_white"] else Color.RED
    position = Position.of(
        {point: board[point] for point in range(1, BAR + 1) if board[point] > 0},
        {BAR - point: -board[point] for point in range(1, BAR) if board[point] < 0} | {BAR: board[0]},
    )
    stakes = Stakes(
        fields["match_length"],
        ByColor(fields["score_white"], fields["score_black"]),
        Cube(fields["cube_value"], {"player": to_act, "opponent": to_act.opponent}.get(fields["cube_owner"])),
        crawford=fields["crawford"],
    )
    is_over = fields["game_state"] in _ENDED or fields["cube_action"] == "P"
    dice = (fields["die1"], fields["die2"]) if fields["die1"] else None
    if not is_over and (fields["game_state"] == "D" or fields["cube_action"] == "O"):
        return checked(Setup(position.flipped(), to_act.opponent, stakes, dice, doubled=True))
    return checked(Setup(position, to_act, stakes, dice, is_over=is_over))
