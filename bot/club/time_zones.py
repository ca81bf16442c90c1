"""Time zones from the `tzdata` package. Left alone, `zoneinfo` prefers the system's, which may be years older."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo


@cache
def zone_of(key: str) -> ZoneInfo:
    """For one of `zone_keys`."""
    with files("tzdata").joinpath(f"zoneinfo/{key}").open("rb") as data:
        return ZoneInfo.from_file(data, key)


def zone_keys() -> list[str]:
    return files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
