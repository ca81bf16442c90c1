"""The catalogues that ship, against the source."""

import re
from functools import cache

import pytest

from bot.language import spoken
from bot.language.entries import forms_of
from scripts import catalogues

extracted = cache(catalogues.extracted)
FILES = sorted(spoken.FOLDER.glob("*.po"))


def test_the_promised_languages_are_there():
    assert {"en", "tr", "el", "ru", "de", "fr", "es"} <= set(spoken.codes())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_complete_and_up_to_date(path):
    assert catalogues.faults(catalogues.read(path), extracted()) == [], "run `python -m scripts.catalogues`"


def test_only_the_chat_writes_discords_markup():
    outside = [
        each for each in extracted() if any(not re.match("bot/(chat|demo)/", file) for file, _ in each.locations)
    ]
    assert outside
    assert [each.id for each in outside if re.search(r"`|\*\*|<[t@#]|^-?#|\]\(", forms_of(each.id)[-1])] == []


ONE, MANY = "{count} turn to go", "{count} turns to go"
OUT_OF_DATE = "That button no longer works. `/board` posts fresh ones."


@pytest.mark.parametrize(
    ("english", "spoil", "fault"),
    [
        ("Done.", lambda all, entry: all.delete("Done."), "it is missing"),
        ("Done.", lambda all, entry: all.add("Gone.", "Нет."), "the source no longer has it"),
        ("Done.", lambda all, entry: setattr(entry, "string", ""), "it is not translated"),
        ("Done.", lambda all, entry: entry.flags.add("fuzzy"), "fuzzy"),
        ("Done.", lambda all, entry: setattr(entry, "string", "{name}"), "its arguments are ['name']"),
        ("Match {number}", lambda all, entry: setattr(entry, "string", "Матч"), "its arguments are []"),
        ("Match {number}", lambda all, entry: setattr(entry, "string", "{number.real}"), "its braces are wrong"),
        # Russian's first form also serves 21.
        (ONE, lambda all, entry: setattr(entry, "string", ("один", "{count}", "{count}")), "its arguments are []"),
        (ONE, lambda all, entry: setattr(entry, "string", ("{count}", "{count}", "")), "it is not translated"),
        (OUT_OF_DATE, lambda all, entry: setattr(entry, "string", "`/доска`"), "`/board` must stay"),
    ],
)
def test_each_kind_of_fault_is_found(english, spoil, fault):
    template, catalogue = (catalogues.Catalog("ru") for _ in range(2))
    for each, translation in {
        "Done.": "Готово.",
        "Match {number}": "Матч {number}",
        (ONE, MANY): ("{count} ход", "{count} хода", "{count} ходов"),
        OUT_OF_DATE: "Попробуй `/board`.",
    }.items():
        template.add(each)
        catalogue.add(each, translation)
    assert catalogues.faults(catalogue, template) == []
    spoil(catalogue, catalogue[english])
    [found] = catalogues.faults(catalogue, template)
    assert fault in found


@pytest.mark.parametrize(("code", "file", "forms"), [("pl", "pl.po", 3), ("sv-SE", "sv_SE.po", 2)])
def test_a_new_language_starts_as_one_file_with_its_own_plural_rule(tmp_path, monkeypatch, code, file, forms):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "extracted", extracted)
    assert (catalogues.main(["Polish"]), catalogues.main([code])) == (2, 1)
    assert [each.name for each in tmp_path.iterdir()] == [file]
    started = catalogues.read(tmp_path / file)
    assert (len(started), started.num_plurals) == (len(extracted()), forms)
