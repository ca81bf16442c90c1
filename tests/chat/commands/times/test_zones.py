import zoneinfo
from datetime import UTC, datetime
from importlib.resources import files

import pytest

from bot.chat.commands.times.times import meanings
from bot.club.errors import Refusal
from bot.club.time_zones import zone_of
from tests.support.club import private, text

PACKAGED = files("tzdata.zoneinfo")


@pytest.fixture(autouse=True)
def _outdated_system(tmp_path):
    """Its Tokyo keeps UTC, and it has a zone that the package lacks."""
    (folder := tmp_path / "zones" / "Asia").mkdir(parents=True)
    for city in ("Tokyo", "Atlantis"):
        (folder / city).write_bytes((PACKAGED / "UTC").read_bytes())
    zoneinfo.reset_tzpath([str(folder.parent)])
    zoneinfo.ZoneInfo.clear_cache()
    zone_of.cache_clear()
    yield
    zoneinfo.reset_tzpath()
    zoneinfo.ZoneInfo.clear_cache()


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "JST"])
def test_a_typed_zone_is_the_packaged_one(zone):
    assert meanings(f"2030-01-31 19:00 {zone}", 0, UTC) == [datetime(2030, 1, 31, 10, tzinfo=UTC).timestamp()]
    with pytest.raises(Refusal):
        meanings("2030-01-31 19:00 Asia/Atlantis", 0, UTC)


async def test_a_servers_zone_is_the_packaged_one(server):
    server.clock = datetime(2030, 1, 31, 1, tzinfo=UTC).timestamp()
    assert "where it is 10:00" in private(await server.slash(server.admin, "admin timezone", zone="tokyo"))
    overview = (await server.slash(server.admin, "tournament create", starts="19:00")).response
    assert f"<t:{server.clock + 9 * 3600:.0f}:" in text(overview)
