import discord
import pytest

from tests.support.club import private, text


@pytest.mark.parametrize("power", ["manage_events", "manage_guild"])
async def test_a_permission_in_one_channel_makes_nobody_an_organiser(server, power):
    overview = (await server.slash(server.admin, "tournament create")).response
    server.allow(server.third, server.channel, **{power: True})
    for attempt in (
        await server.slash(server.third, "tournament rule", member=server.red, ruling="is removed"),
        await server.slash(server.third, "tournament create"),
        await server.click(server.third, "Start", overview),
    ):
        assert "That is for organisers" in private(attempt)
    assert "organiser" in private(await server.slash(server.third, "result", winner=server.white, loser=server.red))


async def test_manage_server_in_one_channel_makes_nobody_an_admin(server):
    server.allow(server.third, server.channel, manage_guild=True)
    assert "Manage Server" in private(await server.slash(server.third, "admin threads", always=True))


async def test_manage_events_from_a_role_makes_an_organiser(server):
    hosts = server.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
    host = server.member("Host", roles=[hosts])
    assert "Club knockout" in text((await server.slash(host, "tournament create")).response)


async def test_before_a_servers_roles_have_arrived_an_organiser_is_asked_to_wait(server):
    await server.remove_bot()
    assert "Try again in a minute" in private(await server.slash(server.admin, "tournament create"))
