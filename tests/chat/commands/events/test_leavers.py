"""Members who have left the server."""

import pytest

from tests.support.club import answer, private, text
from tests.support.event import DAY


async def test_a_leaver_is_withdrawn_instead_of_being_reminded(server, event):
    await event.open(4, format="league", ends="10d")
    server.guild.remove_member(leaver := event.members[3])
    pinged = server.times_pinged(leaver)
    await server.wait(3 * DAY)
    await server.wait(0)
    assert ((await event.stored()).withdrawn, server.times_pinged(leaver)) == ({4}, pinged)
    assert "Player 4" not in server.said("⏰")[-1]
    assert len(server.said("**Player 4** has left the server, and is withdrawn")) == 1


async def test_a_leaver_is_withdrawn_instead_of_being_challenged(server, event):
    await event.open(4, format="league")
    listed = answer(await server.click(event.members[0], "Play a fixture…", event.message))
    server.guild.remove_member(event.members[3])
    assert "has left the server" in private(await server.click(event.members[0], "Player 4", listed))
    assert ((await event.stored()).withdrawn, server.said("challenges")) == ({4}, [])


async def test_a_failed_look_up_withdraws_nobody(server, event):
    await event.open(4, format="league", ends="10d")
    server.fail("GET", "/guilds/*/members/*", 403, 50001, times=None)
    await server.wait(3 * DAY)
    assert ((await event.stored()).withdrawn, len(server.said("⏰"))) == (set(), 2)


async def test_a_league_is_not_won_by_a_leaver(server, event):
    await event.open(4, format="league", ends="1d")
    for winner, loser in ((1, 2), (1, 3), (1, 4), (3, 2)):
        await event.report(winner, loser)
    server.guild.remove_member(event.members[0])
    await server.wait(DAY)
    assert await event.champion() == "Player 3"
    assert [each.split()[1] for each in server.said(" wins ")] == [event.members[2].mention]


@pytest.mark.parametrize("by_its_date", [True, False])
async def test_a_season_is_not_won_by_a_leaver(server, by_its_date):
    await server.quick_result(server.white, server.red)
    server.guild.remove_member(server.white)
    asked = await server.slash(server.admin, "admin season", ends="1d")
    await server.choose(server.admin, "Use for" if by_its_date else "Start season 2", asked)
    await server.wait(DAY / 2 + DAY / 2 * by_its_date)
    assert f"{server.red.mention} is the champion" in text(server.latest())
