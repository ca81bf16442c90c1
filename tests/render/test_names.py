import pytest

from bot.render.names import drawable


@pytest.mark.parametrize("name", ["José", "Müller", "Søren", "Дмитрий", "O’Neil", "Νίκος", "Łukasz", "Nguyễn"])
def test_latin_greek_and_cyrillic_names_are_drawn(name):
    assert drawable(name) == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🎲 Ann ❤️", "Ann"),
        ("Bo👨🏽‍👩‍👧🇸🇪", "Bo"),
        ("Jose\u0301", "José"),
        ("𝓩𝓸𝓮", "Zoe"),
        ("🎲", ""),
        ("名 Ann", ""),
        ("שש בש", ""),
    ],
)
def test_emoji_are_dropped_and_other_scripts_are_left_to_the_key(name, drawn):
    assert drawable(name) == drawn
