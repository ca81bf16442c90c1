"""Time zones from the `tzdata` package. Left alone, `zoneinfo` prefers the system's, which may be years older."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import get_timezone_location


@cache
def zone_of(key: str) -> ZoneInfo:
    """For one of `places`."""
    with files("tzdata").joinpath(f"zoneinfo/{key}").open("rb") as data:
        return ZoneInfo.from_file(data, key)


@cache
def places() -> dict[str, list[str]]:
    """Each zone's other names. Those under Etc are left out, since their signs are the wrong way round."""
    keys = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    names = {
        key: [key.rpartition("/")[2]]
        for key in ("UTC", *sorted(keys))
        if key == "UTC" or ("/" in key and not key.startswith("Etc/"))
    }
    countries = dict(_rows(files("tzdata") / "zoneinfo/iso3166.tab"))
    for code, _, key, *_ in _rows(files("tzdata") / "zoneinfo/zone.tab"):
        names[key].append(countries[code])
    for key, short, others in _own_names():
        names[key] += [*short.split(), *others.split(", ")]
    return names


def local_places(locale: str) -> dict[str, list[str]]:
    """Each zone's city and country, as that language calls them."""
    countries = Locale.parse(locale).territories
    return {
        key: [get_timezone_location(zone_of(key), locale, return_city=True), countries.get(code, key)]
        for code, _, key, *_ in _rows(files("tzdata") / "zoneinfo/zone.tab")
    }


@cache
def abbreviations() -> dict[str, str]:
    """The zone of each, in lower case."""
    return {each: key for key, short, _ in _own_names() for each in short.lower().split()}


def _own_names() -> list[list[str]]:
    return _rows(files("bot.club") / "places.tsv")


def _rows(table: Traversable) -> list[list[str]]:
    return [line.split("\t") for line in table.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
