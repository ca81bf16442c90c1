"""The words in boards and charts, in every language."""

from dataclasses import dataclass, replace
from io import BytesIO
from math import inf

import pytest
from PIL import Image, ImageChops

from bot.chat.messages.pictures import board_picture
from bot.language import spoken
from bot.language.catalogue import Catalogue
from bot.render import chart, text
from bot.render.board import canvas
from bot.render.board.alt_text import describe_board
from bot.render.board.diagram import draw_diagram
from bot.render.board.drawing import draw_board
from bot.render.board.scene import Scene
from bot.render.names import is_in_font
from engine.board_parts import BoardPart
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.position import BAR, Position
from engine.steps import Step
from tests.support.proofreading import PSEUDO, latin_words

LEGIBLE_PX = 20
"""Of a picture 1,000 wide, which is 7 on a phone."""
ENDGAME = Scene(Position.of({1: 1}, {BAR: 1, 23: 10}), Color.WHITE, ByColor(24, 20), length=25, cube=Cube(64))
SCENES = [
    replace(ENDGAME, doubled=True),
    replace(ENDGAME, length=0),
    *(replace(ENDGAME, length=length, crawford=each) for length in (1, 21, 22, 25) for each in (False, True)),
    *(replace(ENDGAME, position=Position.of({24: 10, last: 1}, {})) for last in (1, 2, 8)),
]
EVERY_LANGUAGE = pytest.mark.parametrize("language", spoken.every(), ids=spoken.codes())


@dataclass(frozen=True, eq=False)
class LongWinded(Catalogue):
    def template(self, message):
        return "\n".join(f"Überλόγος {line} Длинное" for line in super().template(message).splitlines())


@pytest.fixture
def written(monkeypatch):
    """Draws every kind of board and chart, and gives each piece of text with the size at which it came out."""
    found, text_mask = set(), text.text_mask

    def watch(module, scale):
        def noted(words, size_px, room_px=inf):
            found.add((words, text.fitted_size(words, size_px, room_px) / scale))
            return text_mask(words, size_px, room_px)

        monkeypatch.setattr(module, "text_mask", noted)

    def draw(language):
        language = replace(language)  # Nothing is cached for a copy.
        watch(canvas, 1)
        for scene in SCENES:
            draw_board(scene, language)
        watch(text, chart._SCALE)
        # Game 10 is as narrow as one that is named can be.
        chart.draw_chances("", [0.5] * 1001, [], [*range(0, 500, 55), 656], language)
        for played in (0, 1, 2, 1000):
            chart.draw_ratings("", [1500] * (played + 1), language)
        return found

    return draw


def test_no_word_in_a_board_or_a_chart_bypasses_the_catalogue(written):
    pieces = [words for words, _ in written(PSEUDO)]
    assert {"ＳＣＯＲＥ", "Ｄｏｕｂｌｅｄ ｔｏ", "14 ｏｆｆ", "Ｇａｍｅ 10"} <= set(pieces)
    assert not latin_words(" ".join(pieces))


@pytest.mark.parametrize("color", Color)
def test_no_word_in_alt_text_or_a_diagram_bypasses_the_catalogue(color):
    moving = replace(ENDGAME, dice=(2, 1), arrows=(Step(3, 1, 2, False),), arrows_by=color, cube=Cube(2, color))
    for each in (*SCENES, moving, replace(moving, spent=(2,)), *(replace(ENDGAME, marked=part) for part in BoardPart)):
        scene = replace(each, viewer=color)
        assert not latin_words(f"{PSEUDO.word(describe_board(scene))} {PSEUDO.word(draw_diagram(scene))}")


@EVERY_LANGUAGE
def test_every_word_can_be_drawn_and_is_large_enough_to_read(written, language):
    pieces = written(language)
    assert not {each for words, _ in pieces for each in words if not is_in_font(each)}
    assert not [(words, size) for words, size in pieces if size < LEGIBLE_PX]


@pytest.mark.parametrize("scene", SCENES[:4])
def test_words_stay_in_their_places_however_long_they_are(scene):
    english, other = (Image.open(BytesIO(draw_board(scene, each))) for each in (spoken.ENGLISH, LongWinded("", "de")))
    changed = ImageChops.difference(english.convert("RGB"), other.convert("RGB"))
    assert changed.getbbox()
    rails_and_terms = [(860, 0, 995, 44), (860, 706, 995, 750), (860, 335, 995, 415)]
    for place in (*rails_and_terms, (872, 48, 983, 702), (469, 335, 853, 415)):
        changed.paste(0, place)
    assert not changed.getbbox()


async def test_a_posts_board_is_in_its_readers_language():
    picture, language = board_picture(ENDGAME), LongWinded("", "de")
    assert await picture.draw(language) == draw_board(ENDGAME, language) != draw_board(ENDGAME)
    assert all("Überλόγος" in part for part in picture.as_text(language).split("```")[1:])
