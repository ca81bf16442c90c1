"""Files in other languages, read by catalogues that are made up for the test."""

from datetime import date, time

import pytest

from bot.language import spoken
from bot.language.catalogue import Catalogue
from bot.sheets import languages
from bot.sheets.apart import read_apart
from bot.sheets.errors import ColumnUnknown, UnreadableSheet
from bot.sheets.faults import Cause
from bot.sheets.results import read
from bot.sheets.values import Choices, Column
from scripts.catalogues import extracted
from tests.sheets.files import TODAY, results, sheet_of, workbook

ANN_WON = [("Ann", "Bob", 7, 3)]
# Each entry goes by the first form of its English.
WORDS = {
    "tr": {"date": "tarih", "winner": "galip", "loser": "mağlup", "length": "sayı", "to 7": "7 sayılık"},
    "el": {"date": "ημερομηνία", "winner": "νικητής", "loser": "ηττημένος", "score": "σκορ"},
    "de": {
        "date": "Datum",
        "day": "Tag",
        "winner": "Sieger, Gewinner",
        "loser": "Verlierer, winner",
        "length": "Länge, Größe",
        "score": "Points",
        "n/a": "k. A., #NV",
        "7 to 3": "7 zu 3",
        "to 7": "bis 7, lang",
    },
    "fi": {},
}


@pytest.fixture(scope="module")
def catalogues():
    typed = {each.id.partition(",")[0]: each.id for each in extracted() if each.context == "typed"}
    return [
        Catalogue(code, code, {("typed", typed[first], None): [forms] for first, forms in words.items()})
        for code, words in WORDS.items()
    ]


@pytest.fixture(autouse=True)
def _spoken(monkeypatch, catalogues):
    for module in (spoken, languages):
        monkeypatch.setattr(module, "every", lambda: [spoken.ENGLISH, *catalogues])


def in_any_language(content):
    data = content.encode() if isinstance(content, str) else content
    return read(data, Choices(), TODAY, languages.vocabulary_of_all())


@pytest.mark.parametrize(
    "headings",
    [
        "Tarih;Galip;Mağlup;Sayı;Score",
        "TARİH;GALİP;MAĞLUP;SAYI;SCORE",
        "TARIH;galıp;maglup;sayi;score",
        "ΗΜΕΡΟΜΗΝΙΑ;ΝΙΚΗΤΗΣ;ηττημενος;Length;Σκορ",
        "Datum:;Gewinner;Verlierer;LANGE (Punkte);Points",
        "Date;Sieger;Loser;GRÖSSE;Score",
        "Tag;Winner;Verlierer;Länge;Score",
    ],
)
def test_headings_are_read_in_any_language_case_and_accents(headings):
    assert results(in_any_language(f"Liga\n{headings}\n2024-11-02;Ann;Bob;7;7-3")) == ANN_WON


def test_a_surer_heading_wins_over_a_vaguer_one():
    sheet = in_any_language("Tag,Datum,Sieger,Verlierer\nSa,2024-11-02,Ann,Bob")
    assert (sheet.headings[0], sheet.unused_headings) == ((Column.DATE, "Datum"), ("Tag",))


def test_each_sheet_has_its_own_language():
    row = ["2024-11-02", "Ann", "Bob"]
    book = workbook(one=[["Tarih", "Galip", "Mağlup"], row], two=[["Date", "Loser", "Winner"], row])
    assert [each.winner for each in in_any_language(book).rows] == ["Ann", "Bob"]


def test_an_english_file_is_not_misled_by_words_of_other_languages():
    text = "Date,Winner,Loser,Points,Tag\n2024-11-02,KA,Bob,150,x"
    assert in_any_language(text) == sheet_of(text)
    with pytest.raises(ColumnUnknown) as asked:
        in_any_language("Date,Player 1,Other,Points\n2024-11-02,Ann,Bob,7-3")
    assert asked.value.column is Column.SECOND


@pytest.mark.parametrize(
    ("cells", "length", "lost"),
    [("bis 5;5 zu 3", 5, 3), ("11 SAYILIK;11 ZU 0", 11, 0), ("k.A.;#NV", None, None), ("7 pts;7 to 3", 7, 3)],
)
def test_words_in_cells_are_read(cells, length, lost):
    sheet = in_any_language(f"Datum;Sieger;Verlierer;Länge;Score\n2024-11-02;Ann;Bob;{cells}")
    assert results(sheet) == [("Ann", "Bob", length, lost)]


@pytest.mark.parametrize("cell", ["bis 26", "bis -7", "lang", "7 Minuten", f"bis {'7' * 5000}"])
def test_other_words_are_no_length(cell):
    sheet = in_any_language(f"Datum;Sieger;Verlierer;Länge\n2024-11-02;Ann;Bob;{cell}")
    assert [each.cause for each in sheet.faults] == [Cause.BAD_LENGTH]


@pytest.mark.parametrize(
    "cell", ["23 KASIM 2024 ÖS 7:30", "23/11/2024 7:30:00 μμ", "23. marraskuuta 2024 19:30", "am 23.11.2024 19:30 Uhr"]
)
def test_a_language_brings_its_months_and_its_halves_of_the_day(cell):
    (row,) = in_any_language(f"Date;Winner;Loser\n{cell};Ann;Bob").rows
    assert (row.day, row.time) == (date(2024, 11, 23), time(19, 30))


async def test_the_other_process_is_given_the_words():
    sheet = await read_apart("Tarih,Galip,Mağlup,Sayı,Σκορ\n2024-11-02,Ann,Bob,7,7-3".encode(), Choices(), TODAY)
    assert results(sheet) == ANN_WON


async def test_a_refusal_from_the_other_process_can_be_worded_in_any_language():
    english = "That file has no column “{name}”. Give a column's heading or its letter."
    german = Catalogue("de", "de", {(None, english, None): ["Keine Spalte „{name}“."]})
    with pytest.raises(UnreadableSheet, match="no column “Wer”") as refused:
        await read_apart(b"Date,Winner,Loser\n2024-11-02,Ann,Bob", Choices(typed=((Column.WINNER, "Wer"),)), TODAY)
    assert german.word(refused.value.reason) == "Keine Spalte „Wer“."
