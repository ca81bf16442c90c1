import math
import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.commands.club.times import read_time
from bot.chat.commands.club.zones import read_region, regions_like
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
        "01-02 08:00": "9am | tomorrow 9:00 | 09:00",
        "01-02 11:00": "noon | tomorrow noon",
        "01-02 18:00": "tomorrow 19:00 | Friday 19:00 | fri 7pm | Friday, 2 January 19:00 | 7pm tomorrow",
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
        "01-04 18:30": "2026-01-04 19.30 | 4 Jan 7.30pm | 2026-01-04 19.30 +01:00",
        "01-31 18:00": "31/01 19:00 | 1/31 7pm | 31.1. 19:00 | 31.01.2026 19:00 | 31.01.2026 19.00",
        "07-04 17:00": "4 July 19:00 | 4 July 19:00 CEST",
        "10-25 00:30": "2026-10-25 02:30 UTC+0200",
    }),
)  # fmt: skip
def test_times_as_people_type_them(typed, utc):
    assert read_time(typed, NOW, BERLIN) == datetime.fromisoformat(f"2026-{utc}Z").timestamp()


def test_a_date_without_a_year_is_the_next_one():
    december = datetime(2026, 12, 26, tzinfo=BERLIN).timestamp()
    assert read_time("4 Jan 19:00", december, BERLIN) == datetime(2027, 1, 4, 19, tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("typed", "question"),
    readings({
        "could not read": "soon | 2 months | 5 | Friday 7 | March | 19:00 IST | 19:00 Mars/Base | 19:00 +25:00 | "
                          "2026-02-30 19:00 | 25:00 | tomorrow 4 Jan | 7:00-9pm | 99999999999999999999 | , | UTC | "
                          "29 Feb | 7pm and 9pm | 19:00 21:00",
        "a time, or a date": "15.06",
        "a span, or a time": "1h30",
        "the other way round": "03/04 | 01/02/2030 | 3.4. 19:00 | 03.04.2026 19:00",
        "skip 02:30": "2026-03-29 02:30",
        "comes twice": "2026-10-25 02:30",
        "keeps CEST": "4 July 19:00 CET",
        "the end, or an offset": "2026-01-04 09:00-11:00 | Friday 22:00-01:00 | 20:00-00:00",
        "is a Sunday": "Friday 4 January 19:00",
        "At what time": "tomorrow | Friday",
        "In the evening": "tonight 7:00",
    }),
)  # fmt: skip
def test_an_unclear_time_is_asked_about(typed, question):
    with pytest.raises(Refusal, match=question):
        read_time(typed, NOW, BERLIN)


def test_a_servers_zone_is_found_by_its_city():
    assert [read_region(each) for each in ("new york", "CET", "utc")] == ["America/New_York", "Europe/Berlin", "UTC"]
    assert regions_like("berl") == ["Europe/Berlin"]
    assert len(regions_like("")) == 25


def test_a_city_alone_is_answered_with_its_zones_full_name():
    with pytest.raises(Refusal, match="write it in full: `Europe/Berlin`"):
        read_time("tomorrow 19:00 Berlin", NOW, BERLIN)


@pytest.mark.parametrize("shape", ["{}", "{}h", "{} m", "19:{}", "19:00:{}", "4 Jan {}", "{}pm", "19:00 +{}", "<t:{}>"])
def test_a_number_too_long_for_any_time_is_refused(shape):
    with pytest.raises(Refusal, match="could not read"):
        read_time(shape.format("9" * 30), NOW, BERLIN)


def test_any_jumble_of_a_times_parts_is_read_or_refused():
    parts = "am h m s d : . - + / t z utc cet jan 0 4 19:00 0001-01-01 9999-12-31 friday to inf nan 1e400 ² ٣"
    rng, outcomes = random.Random(0), set()
    for _ in range(600):
        chosen = rng.choices([*parts.split(), " ", " ", "9" * 10, "9" * 30, "1" * 30], k=rng.randint(1, 4))
        try:
            outcomes.add(math.isfinite(read_time("".join(chosen), NOW, BERLIN)))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
