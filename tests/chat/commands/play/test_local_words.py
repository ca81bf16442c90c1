"""`bar` and `off` as people type them in other languages, read with made-up catalogues."""

import pytest

from bot.chat.commands.play.local_words import in_english
from bot.chat.commands.play.suggestions import suggest
from bot.language import spoken
from bot.language.catalogue import Catalogue
from engine import PlayError, Position, UnreadablePlay, parse_play
from tests.support.club import private
from tests.support.data import DATA, json_lines

FORMS = {
    "tr": ("kırık, bar'dan", "dışarı, çıkış, of"),
    "el": ("μπάρα, από την μπάρα", "εκτός"),
    "ru": ("бар, с бара", "выход, вых, съём"),
    "de": ("Mitte, x, to", "raus, draußen, b"),
}
ON_THE_BAR = Position.of({25: 2, 6: 2}, {6: 2})
BEARING_OFF = Position.of({6: 4, 5: 2}, {6: 2})


@pytest.fixture(autouse=True)
def made_up_catalogues(monkeypatch):
    catalogues = [
        Catalogue(code, code, {("typed", "bar", None): [bar], ("typed", "off", None): [off]})
        for code, (bar, off) in FORMS.items()
    ]
    monkeypatch.setattr(spoken, "every", lambda: [spoken.ENGLISH, *catalogues])


def meant(position, dice, typed):
    return str(parse_play(position, dice, in_english(typed)))


@pytest.mark.parametrize(
    "word",
    ["kırık", "KIRIK", "kirik", "KİRİK", "Bar’dan", "ΜΠΑΡΑ", "μπαρα", "Από  την μπάρα", "БАР", "с бара", "BAR", "Bâr"],
)
def test_the_bar_in_any_case_with_or_without_accents(word):
    assert meant(ON_THE_BAR, (3, 1), f"{word}/22, {word} 24") == "bar/24 bar/22"


@pytest.mark.parametrize(
    "word",
    [
        *("DIŞARI", "disari", "ÇIKIŞ", "c\u0327ıkıs\u0327", "OFF", "ÖFF", "Of"),
        *("εκτός", "ΕΚΤΟΣ", "εκτοσ", "ВЫХОД", "вых", "съем", "DRAUSSEN"),
    ],
)
def test_off_in_any_case_with_or_without_accents(word):
    assert meant(BEARING_OFF, (6, 5), f"6/{word} 5{word}") == "6/off 5/off"


@pytest.mark.parametrize("typed", ["6/выход х4", "6/выходх4", "6/выхх4", "4х6/вых", "6/rausx4", "6/raus⁴", "6/raus(4)"])
def test_a_repeat_may_touch_the_word(typed):
    assert meant(BEARING_OFF, (6, 6), typed) == "6/off(4)"


@pytest.mark.parametrize("typed", ["2хбар/22 6/3 twıce", "bar/22 TWİCE 6/3 TWICE", "bar/22 hıt twice 6/3 HİTS x2"])
def test_english_words_are_read_with_either_turkish_i(typed):
    assert meant(ON_THE_BAR, (3, 3), typed) == "bar/22(2) 6/3(2)"


def test_no_catalogue_changes_what_english_means():
    assert meant(ON_THE_BAR, (3, 3), "b to 22 Mitte/22 6/3 x 2") == "bar/22(2) 6/3(2)"


def test_the_recorded_spellings_keep_their_meaning():
    def outcome(case, typed):
        try:
            return parse_play(Position.from_id(case["position"]), tuple(case["dice"]), typed)
        except PlayError as error:
            return str(error)

    for case in json_lines(DATA / "pasted.jsonl"):
        if "typed" in case:
            assert outcome(case, in_english(case["typed"])) == outcome(case, case["typed"])


@pytest.mark.parametrize("typed", ["6/выходной 5/off", "6/voraus 5/off", "6/draußen" + " " * 190 + "5/draußen"])
def test_part_of_a_word_or_too_long_a_text_is_refused(typed):
    with pytest.raises(UnreadablePlay):
        meant(BEARING_OFF, (6, 5), typed)


def test_the_public_parser_reads_only_english():
    with pytest.raises(UnreadablePlay):
        parse_play(BEARING_OFF, (6, 5), "6/raus 5/raus")


@pytest.mark.parametrize("typed", ["6/raus 5/raus", "6/raus 5/ra", "6/ВЫХОД 5/выхо", "5/dış"])
def test_suggestions_follow_a_word_while_it_is_typed(typed):
    assert [str(each) for each in suggest(BEARING_OFF, (6, 5), typed)] == ["6/off 5/off"]


async def test_move_reads_them(server):
    await server.start((3, 1))
    answer = await server.slash(server.white, "move", play="KIRIK/22 6/5")
    assert "no checker on the bar" in private(answer)
