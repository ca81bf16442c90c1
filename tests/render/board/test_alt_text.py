from dataclasses import replace

import pytest

from bot.chat.transport.outgoing.wording import LONGEST_ALT_TEXT
from bot.language import spoken
from bot.render.board.alt_text import describe_board
from bot.render.board.scene import Scene
from engine.board_parts import BoardPart
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.position import BAR, STARTING_POSITION, Position
from engine.steps import Step

OPENING = Scene(STARTING_POSITION, Color.WHITE)


def test_both_sides_are_given_in_the_viewers_numbering() -> None:
    assert str(describe_board(replace(OPENING, viewer=Color.RED, dice=(1, 3)))) == (
        "Backgammon board, numbered from Red's side. "
        "Red: 2 on 24, 5 on 13, 3 on 8, 5 on 6; 167 pips. "
        "White: 5 on 19, 3 on 17, 5 on 12, 2 on 1; 167 pips. "
        "Red rolled 3-1. Match to 1: White 0, Red 0."
    )


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (
            Scene(Position.of({BAR: 2, 3: 1}, {}), Color.WHITE),
            "White: 2 on the bar, 1 on 3, 12 off; 53 pips.",
        ),
        (Scene(Position.of({}, {1: 1}), Color.WHITE), "Red: 1 on 24, 14 off; 1 pip."),
        (replace(OPENING, dice=(4, 4), spent=(4, 4)), "White rolled 4-4 and has played 4, 4."),
        (replace(OPENING, cube=Cube()), "The cube is centred at 1."),
        (replace(OPENING, cube=Cube(4, Color.RED)), "Red owns the cube at 4."),
        (replace(OPENING, cube=Cube(4, Color.RED), doubled=True), "White is offered the cube at 8."),
        (replace(OPENING, length=0), "Money play"),
        (replace(OPENING, length=5, crawford=True, score=ByColor(4, 2)), "5, Crawford game: White 4, Red 2."),
        (replace(OPENING, arrows=(Step(BAR, 22, 3, True),)), "White moved bar/22*."),
        (replace(OPENING, arrows=(Step(8, 6, 2, False),), arrows_by=Color.RED), "Red moved 17/19."),
    ],
)
def test_it_says_what_the_picture_shows(scene: Scene, words: str) -> None:
    assert words in str(describe_board(scene))


@pytest.mark.parametrize("language", spoken.every(), ids=spoken.codes())
def test_the_most_scattered_position_fits_without_being_cut(language):
    side = {BAR: 1, **dict.fromkeys(range(1, 13), 1)}
    scene = Scene(
        Position.of(side, side),
        Color.RED,
        score=ByColor(24, 24),
        length=25,
        crawford=True,
        cube=Cube(4096),
        doubled=True,
        dice=(6, 6),
        spent=(6,) * 4,
        arrows=(Step(BAR, 19, 6, True),) * 4,
    )
    lessons = [replace(OPENING, marked=part, cube=Cube(), length=7) for part in BoardPart]
    for each in (scene, replace(scene, viewer=Color.WHITE, arrows_by=Color.RED), *lessons):
        assert len(language.word(describe_board(each))) <= LONGEST_ALT_TEXT
