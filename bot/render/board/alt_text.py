"""The board in words, for people who cannot see the picture."""

from bot.render.board.guides import EXAMPLE_POINT
from bot.render.board.scene import Scene
from engine.board_parts import BoardPart
from engine.color import Color
from engine.cube import Cube
from engine.dice import dice_text
from engine.notation import write_steps
from engine.position import BAR, OFF, Position

LONGEST_ALT_TEXT = 1024  # Discord refuses a longer description.
_MARKED = {
    BoardPart.POINT: f"A frame marks point {EXAMPLE_POINT}, one of the 24 triangles.",
    BoardPart.PATH: "Arrows lead along the top from point 24 to 13, back along the bottom from 12 to 1, and off.",
    BoardPart.PIPS: "Frames mark each side's pips, in the corners.",
    BoardPart.HOME: "A frame marks the home board, points 1 to 6.",
    BoardPart.SCORE: "A frame marks the score, at the side.",
    BoardPart.CUBE: "A frame marks the cube, on the bar.",
}


def describe_board(scene: Scene) -> str:
    """Everything that the picture shows, the checkers first, in at most 1024 characters."""
    viewer = scene.viewer
    sentences = (
        f"Backgammon board, numbered from {_name(viewer)}'s side.",
        _checkers(viewer, scene.position, viewer),
        _checkers(viewer.opponent, scene.position.flipped(), viewer),
        describe_the_rest(scene),
        _MARKED[scene.marked] if scene.marked else "",
    )
    return " ".join(filter(None, sentences))[:LONGEST_ALT_TEXT]


def describe_the_rest(scene: Scene) -> str:
    """All but the checkers."""
    return " ".join(filter(None, (_dice(scene), _cube(scene), _score(scene), _last_play(scene))))


def _name(color: Color) -> str:
    return color.value.capitalize()


def _checkers(color: Color, position: Position, viewer: Color) -> str:
    counts = position.mine
    places = [f"{counts[BAR]} on the bar"] if counts[BAR] else []
    for number in range(BAR - 1, OFF, -1):
        if count := counts[number if color is viewer else BAR - number]:
            places.append(f"{count} on {number}")
    if counts[OFF]:
        places.append(f"{counts[OFF]} off")
    return f"{_name(color)}: {', '.join(places)}; {position.pips} {'pip' if position.pips == 1 else 'pips'}."


def _dice(scene: Scene) -> str:
    if scene.dice is None:
        return ""
    played = f" and has played {', '.join(map(str, scene.spent))}" if scene.spent else ""
    return f"{_name(scene.to_act)} rolled {dice_text(scene.dice)}{played}."


def _cube(scene: Scene) -> str:
    if scene.doubled:
        return f"{_name(scene.to_act)} is offered the cube at {2 * (scene.cube or Cube()).value}."
    if scene.cube is None:
        return ""
    if scene.cube.owner is None:
        return f"The cube is centred at {scene.cube.value}."
    return f"{_name(scene.cube.owner)} owns the cube at {scene.cube.value}."


def _score(scene: Scene) -> str:
    terms = f"Match to {scene.length}" if scene.length else "Money play"
    crawford = ", Crawford game" if scene.crawford else ""
    return f"{terms}{crawford}: White {scene.score.white}, Red {scene.score.red}."


def _last_play(scene: Scene) -> str:
    if not scene.arrows:
        return ""
    mover = _name(scene.arrows_by)
    steps = (write_steps([step], for_opponent=scene.arrows_by is not scene.viewer) for step in scene.arrows)
    return f"{mover} moved {' '.join(steps)}."
