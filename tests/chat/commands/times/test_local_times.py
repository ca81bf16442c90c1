"""Times in the bot's other languages. Their small words come from the catalogues."""

import math
import random
import re
from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.commands.times.times import days_past, meanings
from bot.chat.commands.times.zones import regions_like, regions_named
from bot.club.errors import Refusal
from bot.language.spoken import codes, first_spoken

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 1, 1, 12, tzinfo=BERLIN).timestamp()
"""A Thursday."""
TODAY = date(2027, 1, 15)
"""A Friday."""

TIMES = {
    "de": {
        "01-02 19:00": "morgen um 19 Uhr | morgen Abend um 7 | Freitag 7 Uhr abends | Fr. 19h | morgen 19 | "
                       "Freitag, den 2. Januar um 19 Uhr | morgen 19:00 MEZ | Freitag 19:00-21:00",
        "01-02 19:30": "Freitag 19:30 | am Freitag um 19.30 Uhr | morgen 19 Uhr 30 | morgen Abend halb acht",
        "01-02 08:00": "morgen früh um 8 | morgen 8 Uhr | morgen um 8 Uhr morgens",
        "01-01 14:00": "in 2 Stunden | in zwei Stunden | 2 Std.",
        "01-01 12:30": "in einer halben Stunde | in 30 Min",
        "01-01 13:30": "in 1,5 Stunden | 90m",
        "01-01 20:00": "heute Abend um 8 | 20 Uhr",
        "01-03 12:00": "übermorgen Mittag",
        "2027-12-31 20:00": "31.12.2027 20:00 | am 31. Dezember 2027 um 20 Uhr | 31.12.27 20 Uhr",
        "01-02 19:00 or 01-09 19:00": "nächsten Freitag 19 Uhr | nächste Woche Freitag 19 Uhr",
        "01-03 02:00 or 01-04 02:00": "Samstag 2 Uhr nachts",
        "01-02 07:00 or 01-02 19:00": "morgen um 7",
    },
    "fr": {
        "01-02 20:30": "demain à 20h30 | demain 20 h 30 | vendredi à 20 heures 30 | demain soir à 8 heures et demie",
        "01-03 14:00": "samedi 14h | ce samedi à 2h de l’après-midi | après-demain à 14h | le 3 janvier à 14h",
        "01-01 21:00": "ce soir à 21h | ce soir 9h | aujourd'hui à 21h | à 21h",
        "01-01 14:00": "dans 2 heures | dans 2h | 2 heures",
        "01-01 13:30": "dans 1h30",
        "01-02 12:00": "demain midi | demain à midi",
        "03-01 09:00": "1er mars à 9h",
        "09-07 19:00": "7 sept. 19h",
        "01-03 19:00": "dans 2 jours à 19h",
        "01-02 20:00 or 01-09 20:00": "vendredi prochain à 20h",
        "01-01 20:00 or 01-02 08:00": "20 heures",
    },
    "es": {
        "01-02 20:00": "mañana a las 8 de la tarde | el viernes a las 20:00 | manana a las ocho de la noche | "
                       "mañana por la tarde a las 8 | viernes 8 p. m. | este viernes a las 20 horas",
        "01-02 08:00": "mañana a las 8 de la mañana | mañana por la mañana a las 8",
        "01-01 21:30": "esta noche a las 9 y media | hoy 21:30 hrs",
        "01-01 14:00": "en 2 horas | dentro de dos horas",
        "01-03 13:00": "pasado mañana a la una de la tarde | SÁBADO 13:00",
        "03-03 19:00": "el 3 de marzo a las 19:00 | 3 de marzo de 2026 19h | 3 mar 19:00",
        "01-02 08:00 or 01-02 20:00": "mañana a las 8",
    },
    "ru": {
        "01-02 19:00": "завтра в 19:00 | в пятницу в 19 часов | завтра вечером в семь | ПТ 19.00 | завтра в 21:00 мск",
        "01-03 19:00": "в субботу в 7 вечера | послезавтра в 7 часов вечера | через 2 дня в 19:00",
        "01-01 14:00": "через 2 часа | в 2 часа дня | сегодня в 2 дня | 2 часа",
        "01-01 13:00": "через час | в час дня",
        "01-04 12:00": "3 дня | через три дня | в воскресенье в полдень",
        "01-08 12:00": "через неделю",
        "03-03 10:00": "3 марта в 10 утра | 3-го марта 2026 года в 10 утра",
        "01-02 07:00 or 01-02 19:00": "завтра в 7 | завтра в 7 часов",
    },
    "tr": {
        "01-02 20:30": "yarın 20.30 | YARIN 20:30'DA | yarin aksam 8 buçukta | 2 Ocak Cuma 20.30",
        "01-02 20:00": "CUMA SAAT 20:00 | cuma günü saat 20.00'de | cuma akşamı 8'de | yarın akşam saat sekiz",
        "01-05 19:00": "PAZARTESİ 19:00 | pazartesi 19.00",
        "01-06 15:00": "SALI 15:00 | salı öğleden sonra 3'te",
        "01-01 14:00": "2 saat sonra | iki saat içinde | 2 saat",
        "01-01 12:30": "yarım saat sonra",
        "01-01 21:00": "bu akşam 9'da",
        "04-03 19:00": "3 NİSAN 19:00 | 3 Nisan'da saat 19.00",
        "01-02 20:00 or 01-09 20:00": "haftaya cuma 20:00",
    },
    "el": {
        "01-02 20:00": "αύριο στις 8 μ.μ. | αυριο 8μμ | την Παρασκευή στις 8 το βράδυ | ΑΥΡΙΟ ΣΤΙΣ 20:00",
        "01-03 20:00": "Σάββατο 20:00 | το Σάββατο στις οκτώ η ώρα το απόγευμα | μεθαύριο ώρα 20.00",
        "01-02 09:30": "αύριο 9:30 π.μ. | αύριο το πρωί στις 9 και μισή",
        "01-01 21:00": "απόψε στις 9",
        "01-01 14:00": "σε 2 ώρες | σε δύο ώρες | σήμερα στις 2 το μεσημέρι",
        "01-04 12:00": "σε 3 μέρες | σε 3 ημέρες",
        "03-03 00:00": "3 Μαρτίου | στις 3 Μαρτίου",
        "03-03 19:00": "στις 3 Μαρτίου στις 19:00 | 3η Μαρτίου 7 μ.μ.",
    },
}  # fmt: skip


def read(text, code, **options):
    moments = meanings(text, NOW, BERLIN, own=first_spoken(code), **options)
    return " or ".join(
        f"{datetime.fromtimestamp(each, BERLIN):%Y-%m-%d %H:%M}".removeprefix("2026-") for each in moments
    )


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [(code, each, meant) for code in TIMES for meant, texts in TIMES[code].items() for each in texts.split(" | ")],
)
def test_a_time_is_read_as_its_speakers_type_it_whoever_does(code, typed, meant):
    assert read(typed, code) == read(typed, "en") == meant


@pytest.mark.parametrize(
    ("typed", "code", "meant"),
    [
        ("di 19:00", "de", "01-06 19:00"),
        ("di 19:00", "fr", "01-04 19:00"),
        ("di 19:00", "en", "01-04 19:00 or 01-06 19:00"),
        ("mar 19:00", "es", "01-06 19:00"),
        ("3 mar 19:00", "fr", "03-03 19:00"),
        ("03.04.2026 19:00", "de", "04-03 19:00"),
        ("03.04.2026 19:00", "en", "03-04 19:00 or 04-03 19:00"),
        ("03/04 19:00", "fr", "03-04 19:00 or 04-03 19:00"),
        ("15.06", "ru", "01-01 15:06 or 06-15 00:00"),
    ],
)
def test_the_typists_language_settles_what_differs_between_languages(typed, code, meant):
    assert read(typed, code) == meant


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize(
    "typed", ["90m", "3d", "12w", "1h30", "20h", "1.5h", "9am", "fri 7pm", "4 Jan 19:00", "2026-01-04 19:00", "a min"]
)
def test_english_is_read_alike_for_everyone(typed, code):
    assert read(typed, code) == read(typed, "en")


@pytest.mark.parametrize(("typed", "code"), [("SALI", "tr"), ("bis Dienstag", "de"), ("hasta el martes", "es")])
def test_a_day_alone_is_an_end_but_no_start(typed, code):
    assert read(typed, code, is_end=True) == "01-06 23:59"
    with pytest.raises(Refusal, match="At what time"):
        read(typed, code)


@pytest.mark.parametrize(
    ("typed", "code", "question"),
    [
        ("ce soir", "fr", "At what time"),
        ("demain", "fr", "At what time"),
        ("übermorgen", "de", "At what time"),
        ("через 2 дня вечером", "ru", "At what time"),
        ("завтра вечером", "ru", "At what time"),
        ("el viernes 13", "es", "could not read"),
        ("Freitag, den 13.", "de", "could not read"),
        ("letzten Freitag 19 Uhr", "de", "could not read"),
        ("morgen Samstag 19 Uhr", "de", "could not read"),
        ("в 20 утра", "ru", "could not read"),
        ("yarın 25:00", "tr", "could not read"),
        ("30 Φεβρουαρίου 19:00", "el", "could not read"),
    ],
)
def test_what_is_unclear_is_refused(typed, code, question):
    with pytest.raises(Refusal, match=question):
        read(typed, code)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("de", "gestern Abend | vor 3 Tagen | letzten Freitag | am 2. November | 2.11.2026"),
        ("fr", "hier soir | il y a 3 jours | vendredi dernier | le 2 novembre | 2 nov. 2026"),
        ("es", "anoche | hace 3 días | el viernes pasado | el 2 de noviembre | 2 nov"),
        ("ru", "вчера в 19:00 | во вторник | в прошлую пятницу | 2 ноября | 02.11.26"),
        ("tr", "DÜN | SALI | geçen cuma | 2 KASIM | 2.11.2026"),
        ("el", "χτες | πριν από 3 μέρες | την περασμένη Παρασκευή | 2 Νοεμβρίου | στις 2 Νοε"),
    ],
)
def test_the_day_of_a_match_is_read(code, texts):
    days = [str(day) for each in texts.split(" | ") for day in days_past(each, TODAY, first_spoken(code))]
    assert days == ["2027-01-14", "2027-01-12", "2027-01-08", "2026-11-02", "2026-11-02"]


@pytest.mark.parametrize("code", codes())
def test_the_examples_in_a_refusal_can_be_read(code):
    language = first_spoken(code)
    for reader in (lambda text: read(text, code), lambda text: days_past(text, TODAY, language)):
        with pytest.raises(Refusal) as refusal:
            reader("?")
        examples = re.findall("`(.+?)`", language.word(refusal.value.reason))
        assert examples
        assert all(map(reader, examples))


@pytest.mark.parametrize("code", TIMES)
def test_any_jumble_of_a_languages_words_is_read_or_refused(code):
    rng, words = random.Random(0), [*" ".join(TIMES[code].values()).split(), "0", "99", "9" * 30, "0.0.", "٣"]
    for _ in range(100):
        text = " ".join(rng.choices(words, k=rng.randint(1, 4)))
        with suppress(Refusal):
            assert all(map(math.isfinite, meanings(text, NOW, BERLIN, own=first_spoken(code))))
        with suppress(Refusal):
            assert days_past(text, TODAY, first_spoken(code))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Москва", "Europe/Moscow"),
        ("TÜRKİYE", "Europe/Istanbul"),
        ("ελλαδα", "Europe/Athens"),
        ("Wien", "Europe/Vienna"),
    ],
)
def test_a_zone_is_found_by_its_name_in_any_language(typed, zone):
    assert regions_named(typed) == [zone]


def test_zones_are_suggested_in_the_typists_language():
    assert regions_like("österr", first_spoken("de")) == {"Europe/Vienna (Österreich)": "Europe/Vienna"}
