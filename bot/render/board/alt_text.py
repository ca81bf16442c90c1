"""The board in words, for people who cannot see the picture."""

from bot.render.board.guides import EXAMPLE_POINT
from bot.render.board.scene import Scene
from engine.board_parts import BoardPart
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import dice_text
from engine.notation import write_steps
from engine.position import BAR, OFF, Position
from engine.text import Text, Words, joined, plural, say, say_as, sentences

SIDES = ByColor(
    # Translators: the side with the white checkers, as a label before a colon.
    say_as("a side", "White"),
    # Translators: the side with the red checkers, as a label before a colon.
    say_as("a side", "Red"),
)
_NUMBERED = ByColor(
    # Translators: this file's messages make a board's alt text, which a screen reader speaks. Together they must fit
    # in 1,024 characters, so keep each about as short as the English.
    say("Backgammon board, numbered from White's side."),
    say("Backgammon board, numbered from Red's side."),
)
_MARKED = {
    BoardPart.POINT: say("A frame marks point {point}, one of the 24 triangles.", point=EXAMPLE_POINT),
    BoardPart.PATH: say("Arrows lead along the top from point 24 to 13, back along the bottom from 12 to 1, and off."),
    BoardPart.PIPS: say("Frames mark each side's pips, in the corners."),
    BoardPart.HOME: say("A frame marks the home board, points 1 to 6."),
    BoardPart.SCORE: say("A frame marks the score, at the side."),
    BoardPart.CUBE: say("A frame marks the cube, on the bar."),
}


def describe_board(scene: Scene) -> Words:
    """Everything that the picture shows. The checkers come first, in case it is cut short."""
    viewer = scene.viewer
    return sentences(
        _NUMBERED[viewer],
        _checkers(viewer, scene.position, viewer),
        _checkers(viewer.opponent, scene.position.flipped(), viewer),
        describe_the_rest(scene),
        _MARKED[scene.marked] if scene.marked else None,
    )


def describe_the_rest(scene: Scene) -> Words:
    """All but the checkers."""
    return sentences(_dice(scene), _cube(scene), _score(scene), _last_play(scene))


def _checkers(color: Color, position: Position, viewer: Color) -> Text:
    counts = position.mine
    # Translators: an item in a list of where one side's checkers are: "2 on the bar". Leave the noun out.
    places = [say("{checkers} on the bar", checkers=counts[BAR])] if counts[BAR] else []
    for point in range(BAR - 1, OFF, -1):
        if count := counts[point if color is viewer else BAR - point]:
            # Translators: "5 on 13" is five checkers on point 13. It comes up to 24 times: leave both nouns out.
            places.append(say("{checkers} on {point}", checkers=count, point=point))
    if counts[OFF]:
        # Translators: the last item of that list: "12 off" is twelve checkers borne off. Leave the noun out.
        places.append(say("{checkers} off", checkers=counts[OFF]))
    side, where = SIDES[color], joined(", ", places)
    # Translators: "White: 2 on 24, 5 on 13, 3 on 8, 5 on 6; 167 pips."
    return plural(
        "{side}: {places}; {count} pip.", "{side}: {places}; {count} pips.", position.pips, side=side, places=where
    )


def _dice(scene: Scene) -> Text | None:
    if scene.dice is None:
        return None
    roll, played, is_white = dice_text(scene.dice), ", ".join(map(str, scene.spent)), scene.to_act is Color.WHITE
    if not played:
        # Translators: a roll is written as "3-1".
        return say("White rolled {roll}.", roll=roll) if is_white else say("Red rolled {roll}.", roll=roll)
    if is_white:
        # Translators: "White rolled 4-4 and has played 4, 4.": the dice that have been used so far.
        return say("White rolled {roll} and has played {dice}.", roll=roll, dice=played)
    return say("Red rolled {roll} and has played {dice}.", roll=roll, dice=played)


def _cube(scene: Scene) -> Text | None:
    cube = scene.cube
    if scene.doubled:
        value = 2 * (cube or Cube()).value
        if scene.to_act is Color.WHITE:
            return say("White is offered the cube at {value}.", value=value)
        return say("Red is offered the cube at {value}.", value=value)
    if cube is None:
        return None
    if cube.owner is None:
        # Translators: neither side owns it, and it shows that value.
        return say("The cube is centred at {value}.", value=cube.value)
    if cube.owner is Color.WHITE:
        return say("White owns the cube at {value}.", value=cube.value)
    return say("Red owns the cube at {value}.", value=cube.value)


def _score(scene: Scene) -> Text:
    white, red = scene.score.both
    if not scene.length:
        # Translators: single games, with no match score to reach. Each argument is that side's score.
        return say("Money play: White {white}, Red {red}.", white=white, red=red)
    if scene.crawford:
        return plural(
            "Match to {count}, Crawford game: White {white}, Red {red}.",
            "Match to {count}, Crawford game: White {white}, Red {red}.",
            scene.length,
            white=white,
            red=red,
        )
    # Translators: the points that win the match, and then each side's score.
    return plural(
        "Match to {count}: White {white}, Red {red}.",
        "Match to {count}: White {white}, Red {red}.",
        scene.length,
        white=white,
        red=red,
    )


def _last_play(scene: Scene) -> Text | None:
    if not scene.arrows:
        return None
    play = " ".join(write_steps([step], for_opponent=scene.arrows_by is not scene.viewer) for step in scene.arrows)
    if scene.arrows_by is Color.WHITE:
        # Translators: the play is in notation, such as "8/5 6/5".
        return say("White moved {play}.", play=play)
    return say("Red moved {play}.", play=play)
