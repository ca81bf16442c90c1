import math
import random
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.commands.times.times import days_past, meanings
from bot.chat.commands.times.zones import regions_like, regions_named
from bot.club.errors import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 1, 1, 12, tzinfo=BERLIN).timestamp()
"""A Thursday."""


def readings(table):
    return [(typed, meant) for meant, texts in table.items() for typed in texts.split(" | ")]


@pytest.mark.parametrize(
    ("typed", "utc"),
    readings({
        "01-01 12:30": "90m | 1.5H | in 1 hour, 30 min | <t:1767270600:R> | 13:30 | 13.30",
        "01-01 18:00": "7pm | 7 PM | 19:00 | today 19:00 | tonight at 7pm | Thursday 19:00 | 19:00 CET",
        "01-02 08:00": "9am | tomorrow 09:00 | 09:00 | demain 9h | morgen 9 Uhr",
        "01-02 11:00": "noon | tomorrow noon",
        "01-02 18:00": "tomorrow 19:00 | Friday 19:00 | fri 7pm | Friday, 2 January 19:00 | 7pm tomorrow",
        "01-02 18:30": "Freitag 19:30 | am Freitag um 19.30 Uhr | vendredi 19h30 | mañana a las 19:30 | "
                       "в пятницу в 19:30 | yarın 19:30 | αύριο 19:30",
        "01-04 23:00": "3d 12h | 84h | 3.5 days",
        "01-10 11:00": "1w 2d | 9d | in 9 Tagen | через 9 дней",
        "01-01 13:00": "2h | 2 hours | 120 mins",
        "04-01 11:00": "3 months | in 3 months",
        "01-03 18:00": "this sat at 7 p.m. | 3 Jan 2026 1900 | 2026-01-03 19h | in 2 days at 19:00",
        "01-31 08:00": "31.1. 9:00 | 2026-01-31 9:00",
        "01-06 18:00": "tues 7pm | this Tuesday 19:00",
        "01-08 08:00": "Thursday 9am | thurs 9am",
        "01-13 18:30": "13.01 19.30 | 13.01, 19.30 | 13.01 at 19h30 | 19.30 13.01.2026",
        "01-03 23:00": "2026-01-04 | 4 Jan | 20260104",
        "01-04 18:00": "2026-01-04 19:00 | 2026-01-04 19:00 UTC+1 | 2026-01-04 19:00 utc +1 | 2026-01-04T19:00+01:00 | "
                       "2026-01-04 19:00 +0100 | 2026-01-04T18:00:00Z | 2026-01-04 18:00 UTC | 2026-01-04 18:00GMT | "
                       "2026-01-04 19:00 europe/berlin | 2026-01-04 19:00-21:00 | 2026-01-04 19:00 - 21:00 | "
                       "Jan 4th 7pm to 9pm | 2026-01-04 13:00-05:00 | 2026-01-04 13:00 EST | 4 January 2026 1pm ET | "
                       "2026-01-04T07:00-11:00 | 2026-01-04 07:00 -11:00 | 20260104T1900 | 2026-01-04 19 | "
                       "2026-01-04 19.00-21.00 | 2026-01-04 18:00:00.000Z | 2026/01/04 19:00",
        "01-04 18:30": "2026-01-04 19.30 | 4 Jan 7.30pm | 19.30 Jan 4 | 2026-01-04 19.30 +01:00",
        "01-31 18:00": "31/01 19:00 | 1/31 7pm | 31.1. 19:00 | 31.01.2026 19:00 | 31.01.2026 19.00",
        "07-04 17:00": "4 July 19:00 | 4 July 19:00 CEST",
        "10-25 00:30": "2026-10-25 02:30 UTC+0200",
    }),
)  # fmt: skip
def test_times_as_people_type_them(typed, utc):
    assert meanings(typed, NOW, BERLIN) == [datetime.fromisoformat(f"2026-{utc}Z").timestamp()]


def local(text, now="2026-01-01 12:00", zone=BERLIN, **options):
    moments = meanings(text, datetime.fromisoformat(now).replace(tzinfo=zone).timestamp(), zone, **options)
    return " or ".join(f"{datetime.fromtimestamp(each, zone):%Y-%m-%d %H:%M}".removeprefix("2026-") for each in moments)


def test_a_date_without_a_year_is_the_next_one():
    assert local("4 Jan 19:00", "2026-12-26") == "2027-01-04 19:00"


@pytest.mark.parametrize(
    ("typed", "end"),
    readings(
        {"2027-01-30 23:59": "30.01.2027 | 2027-01-30 | 30 January 2027", "01-02 23:59": "tomorrow | Friday | 2 Jan"}
    ),
)
def test_an_end_on_a_day_is_its_last_moment(typed, end):
    assert local(typed, is_end=True) == end


@pytest.mark.parametrize(
    ("typed", "now", "offered"),
    [
        ("20h", "09:00", "01-01 20:00 or 01-02 05:00"),
        ("3:15", "15:05", "01-01 15:15 or 01-02 03:15"),
        ("Friday 7:30", "12:00", "01-02 07:30 or 01-02 19:30"),
        ("tomorrow at 7", "12:00", "01-02 07:00 or 01-02 19:00"),
        ("next Friday 19:00", "12:00", "01-02 19:00 or 01-09 19:00"),
        ("Sunday midnight", "12:00", "01-04 00:00 or 01-05 00:00"),
        ("midnight", "12:00", "01-02 00:00"),
        ("tonight 7:00", "12:00", "01-01 19:00"),
        ("15.06", "12:00", "01-01 15:06 or 06-15 00:00"),
        ("1h30", "12:00", "01-01 13:30 or 01-02 01:30"),
        ("03/04", "12:00", "03-04 00:00 or 04-03 00:00"),
        ("3.4. 19:00", "12:00", "03-04 19:00 or 04-03 19:00"),
        ("03.04.2026 19:00", "12:00", "03-04 19:00 or 04-03 19:00"),
        ("2026-03-29 02:30", "12:00", "03-29 01:30 or 03-29 03:30"),
        ("2026-10-25 02:30", "12:00", "10-25 02:30 or 10-25 02:30"),
        ("4 July 19:00 CET", "12:00", "07-04 19:00 or 07-04 20:00"),
        ("2026-01-04 09:00-11:00", "12:00", "01-04 09:00 or 01-04 21:00"),
        ("Friday 22:00-01:00", "12:00", "01-02 22:00 or 01-03 00:00"),
        ("Friday 4 January 19:00", "12:00", "01-02 19:00 or 01-04 19:00"),
    ],
)
def test_an_unclear_time_has_each_of_its_meanings(typed, now, offered):
    assert local(typed, f"2026-01-01 {now}") == offered


def test_tomorrow_is_the_typists():
    evening, coast = "2026-01-01 20:00", ZoneInfo("America/Los_Angeles")
    assert local("tomorrow 19:00 UTC", evening, coast) == "01-02 11:00"
    assert local("tomorrow 19:00 PT", "2026-01-02 04:00", ZoneInfo("UTC")) == "01-03 03:00"


@pytest.mark.parametrize(
    ("typed", "question"),
    readings({
        "could not read": "soon | 5 | March | 19:00 IST | 4 Jan 19:00 IST | 19:00 Mars/Base | 19:00 +25:00 | 13pm | "
                          "2026-02-30 19:00 | 25:00 | tomorrow 4 Jan | 99999999999999999999 | , | UTC | "
                          "7pm and 9pm | 19:00 21:00 | 2 hours 15 | tomorrow 99",
        "At what time": "tomorrow | Friday | Friday evening",
    }),
)  # fmt: skip
def test_what_is_no_time_is_refused(typed, question):
    with pytest.raises(Refusal, match=question):
        meanings(typed, NOW, BERLIN)


@pytest.mark.parametrize(
    ("typed", "found"),
    readings({
        "America/New_York": "new york | EST | Boston",
        "Europe/Berlin": "CET | europe/berlin | Munich",
        "Asia/Kolkata": "Mumbai | India",
        "Asia/Shanghai": "Beijing",
        "America/Los_Angeles": "San Francisco",
        "UTC": "utc",
        "UTC Europe/London": "GMT",
    }),
)  # fmt: skip
def test_a_servers_zone_is_found_by_its_city_or_country(typed, found):
    assert regions_named(typed) == found.split()


def test_zones_are_suggested_with_the_name_that_fits():
    assert regions_like("berl") == {"Europe/Berlin": "Europe/Berlin"}
    assert regions_like("mumb") == {"Asia/Kolkata (Mumbai)": "Asia/Kolkata"}


def test_a_city_alone_is_answered_with_its_zones_full_name():
    with pytest.raises(Refusal, match="write it in full: `Europe/Berlin`"):
        meanings("tomorrow 19:00 Berlin", NOW, BERLIN)


@pytest.mark.parametrize("shape", ["{}", "{}h", "{} m", "19:{}", "19:00:{}", "4 Jan {}", "{}pm", "19:00 +{}", "<t:{}>"])
def test_a_number_too_long_for_any_time_is_refused(shape):
    with pytest.raises(Refusal, match="could not read"):
        meanings(shape.format("9" * 30), NOW, BERLIN)


def test_any_jumble_of_a_times_parts_is_read_or_refused():
    parts = "am h m s d : . - + / t z utc cet jan 0 4 19:00 0001-01-01 9999-12-31 friday to inf nan 1e400 ² ٣"
    rng, outcomes = random.Random(0), set()
    for _ in range(600):
        chosen = rng.choices([*parts.split(), " ", " ", "9" * 10, "9" * 30, "1" * 30], k=rng.randint(1, 4))
        try:
            outcomes.add(all(map(math.isfinite, meanings("".join(chosen), NOW, BERLIN))))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("today", ["2027-01-15"]),
        ("Yesterday", ["2027-01-14"]),
        ("last night", ["2027-01-14"]),
        ("Tuesday 7pm", ["2027-01-12"]),
        ("24-11-02", ["2024-11-02", "2002-11-24"]),
        ("gestern", ["2027-01-14"]),
        ("3 days ago", ["2027-01-12"]),
        ("Tuesday", ["2027-01-12"]),
        ("on Tuesday", ["2027-01-12"]),
        ("Friday", ["2027-01-15"]),
        ("last Friday", ["2027-01-08"]),
        ("2 Nov", ["2026-11-02"]),
        ("15 January", ["2027-01-15"]),
        ("Nov 2nd, 2024", ["2024-11-02"]),
        ("2024-11-02", ["2024-11-02"]),
        ("2024-11-02 19:00", ["2024-11-02"]),
        ("20241102", ["2024-11-02"]),
        ("23.11.2024", ["2024-11-23"]),
        ("23.11.", ["2026-11-23"]),
        ("11/23/24", ["2024-11-23"]),
        ("2.11.2024", ["2024-11-02", "2024-02-11"]),
        ("2/1/2027", ["2027-01-02"]),
    ],
)
def test_the_day_on_which_a_match_was_played_is_looked_for_in_the_past(typed, days):
    assert [str(each) for each in days_past(typed, date(2027, 1, 15))] == days


@pytest.mark.parametrize(
    "typed", ["tomorrow", "2027-02-01", "1969-05-01", "November", "7", "31.2.2024", "soon", "last"]
)
def test_a_day_that_is_to_come_or_is_no_day_is_refused(typed):
    with pytest.raises(Refusal, match="date"):
        days_past(typed, date(2027, 1, 15))
