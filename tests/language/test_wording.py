import pickle
from datetime import date

import pytest

from bot.language import spoken
from bot.language.catalogue import Catalogue, Day
from bot.language.spoken import ENGLISH, code_for, first_spoken
from engine.text import Number, Percent, Typed, joined, lines, listed, plural, say, say_as

RUSSIAN = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{name} has {count} pip."
msgid_plural "{name} has {count} pips."
msgstr[0] "{count} пипс: {name}."
msgstr[1] "{count} пипса: {name}."
msgstr[2] "{count} пипсов: {name}."

msgctxt "cube"
msgid "Pass"
msgstr "Пас"

msgid "Wrong argument: {name}"
msgstr "{имя}"

msgid "Prying: {name}"
msgstr "{name.__class__}"

msgid "Unclosed: {name}"
msgstr "{name"

#, fuzzy
msgid "Fuzzy: {name}"
msgstr "Неточно: {name}"

msgid "Empty: {name}"
msgstr ""
"""


@pytest.fixture
def russian(tmp_path):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    return Catalogue.read(tmp_path / "ru.po")


@pytest.mark.parametrize(("count", "words"), [(1, "1 пипс"), (3, "3 пипса"), (11, "11 пипсов"), (21, "21 пипс")])
def test_a_count_chooses_its_form_by_the_languages_rule(russian, count, words):
    assert (
        russian.word(plural("{name} has {count} pip.", "{name} has {count} pips.", count, name="A")) == f"{words}: A."
    )


def test_a_context_tells_two_meanings_apart(russian):
    assert russian.word(lines(say_as("cube", "Pass"), None, "", say("Pass"))) == "Пас\nPass"


@pytest.mark.parametrize("kind", ["Wrong argument", "Prying", "Unclosed", "Fuzzy", "Empty", "Missing"])
def test_a_broken_entry_is_said_in_english(russian, kind):
    assert russian.word(say(kind + ": {name}", name="A")) == f"{kind}: A"


def test_a_fact_is_never_read_as_a_template():
    assert str(say("{name} rolls.", name="{name} {0} {")) == "{name} {0} { rolls."


@pytest.mark.parametrize(
    ("locale", "words"),
    [
        ("en-US", "12,345 | −0.125 | +0.0 | 37.5% | a, b and c | a or b | 5 Mar 2027"),
        ("de", "12.345 | −0,125 | +0,0 | 37,5\xa0% | a, b und c | a oder b | 5. März 2027"),
        ("tr", "12.345 | −0,125 | +0,0 | %37,5 | a, b ve c | a veya b | 5 Mar 2027"),
    ],
)
def test_numbers_lists_and_dates_follow_the_language(locale, words):
    numbers = Number(12345), Number(-0.125, 3), Number(-0.01, 1, signed=True), Percent(0.375, 1)
    text = joined(" | ", [*numbers, listed("abc"), listed("ab", "or"), Day(date(2027, 3, 5))])
    assert first_spoken(locale).word(text) == words
    assert locale != "en-US" or str(text) == words


def test_text_is_plain_english_as_a_string_and_survives_pickling():
    text = pickle.loads(pickle.dumps(say("Use {command}.", command=Typed("/board"))))
    assert (str(text), ENGLISH.word(text)) == ("Use /board.", "Use `/board`.")


def test_an_f_string_refuses_text():
    with pytest.raises(TypeError):
        f"{say('Done.')}"


@pytest.mark.parametrize(
    ("locale", "code"), [("es-419", "es"), ("es-ES", "es"), ("en-GB", "en"), ("ja", None), ("", None)]
)
def test_a_locale_is_served_by_its_language(locale, code):
    assert code_for(locale) == code


def test_a_file_that_cannot_be_read_gives_english(tmp_path, monkeypatch, caplog):
    (tmp_path / "it.po").write_text('msgid "Done."\nnonsense\n')
    monkeypatch.setattr(spoken, "FOLDER", tmp_path)
    assert spoken._read.__wrapped__("it") is ENGLISH
    assert "it.po cannot be read" in caplog.text
