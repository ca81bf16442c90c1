"""Brackets and tables, in languages whose words do not fit as English does."""

from dataclasses import dataclass, replace
from io import BytesIO

import pytest
from PIL import Image

from bot.model.players import FORMER_MEMBER
from bot.render.tournament import draw_page, key_letters
from engine.events.catalogue import FORMATS
from engine.events.field import Field
from engine.text import PLAIN_ENGLISH, Language

NAMES = ["Ann", "名前", FORMER_MEMBER, FORMER_MEMBER, "W" * 30 + "1", "W" * 30 + "2"]


@dataclass
class Saying(Language):
    word_for_all: str

    def template(self, message):
        return self.word_for_all


def pages(kind):
    field = Field(len(NAMES))
    fixtures = (each.won_by(each.sides[0], (3, 1)) for each in kind.due(field) or kind.draw(field))
    return kind.pages(replace(field, fixtures=tuple(fixtures)))


def drawn(page, language):
    return Image.open(BytesIO(draw_page(page, NAMES, key_letters(page, NAMES), language))).convert("RGB")


@pytest.fixture(params=FORMATS)
def kind(request):
    return FORMATS[request.param]()


def test_only_names_that_cannot_be_drawn_or_told_apart_are_in_the_key(kind):
    assert key_letters(pages(kind)[0], NAMES) == {2: "A", 5: "B", 6: "C"}


def test_long_words_stay_inside_the_picture(kind):
    for page in pages(kind):
        image = drawn(page, Saying("Προημιτελικοί αγώνες του κυπέλλου"))
        edges = [image.crop((left, 0, left + 2, image.height)) for left in (0, image.width - 2)]
        assert [len(each.getcolors()) for each in edges] == [1, 1]
        assert image != drawn(page, PLAIN_ENGLISH)


def test_long_headings_take_a_second_line():
    table = pages(FORMATS["league"]())[0]
    assert drawn(table, Saying("Κερδισμένοι")).height > drawn(table, Saying("Νίκ")).height


def test_a_script_that_the_font_lacks_is_drawn_in_english(kind):
    assert all(drawn(page, Saying("決勝")) == drawn(page, PLAIN_ENGLISH) for page in pages(kind))
