import discord
import pytest

from tests.support.club import private, text


@pytest.fixture
def role(server, chooser):
    """Made last, and so the lowest."""
    return server.guild.create_role("Champion")


@pytest.fixture
async def chooser(server):
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    member = server.member("Owner", roles=[server.guild.create_role("Owners", permissions=powers)])
    await server.env.settle()
    return member


async def crown(server, winner, loser):
    overview = (await server.slash(server.admin, "tournament create")).response
    for member in (winner, loser):
        await server.click(member, "Join", overview)
    await server.click(server.admin, "Start", overview)
    number = await server.db.value("SELECT max(id) FROM tournaments")
    await server.slash(server.admin, "result", winner=winner, loser=loser, tournament=number)
    await server.wait(0)


def wearers(server, role):
    members = server.env.backend.get_guild(server.guild.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def test_it_moves_to_each_new_winner(server, role, chooser):
    assert "cannot" not in private(await server.slash(chooser, "admin champion", role=role))
    for winner in (server.white, server.red, server.red):
        await crown(server, winner, server.third)
        assert wearers(server, role) == [winner.id]


@pytest.mark.both_databases
async def test_it_follows_corrections_and_stays_with_the_latest_champion(server, role, chooser):
    async def wearers_after(asked, label=None):
        await (server.choose(server.admin, label, asked) if label else server.wait(0))
        await server.wait(1)
        return wearers(server, role)

    await server.slash(chooser, "admin champion", role=role)
    await crown(server, server.white, server.third)
    await server.wait(1)
    await crown(server, server.red, server.third)
    older = await server.slash(server.admin, "result", winner=server.third, loser=server.white)
    assert await wearers_after(older, "Replace") == [server.red.id]
    assert await wearers_after(await server.slash(server.admin, "admin void", match=4)) == [server.third.id]
    assert await wearers_after(await server.slash(server.admin, "admin void", match=4), "Restore") == [server.red.id]


@pytest.mark.both_databases
async def test_without_the_permission_the_organiser_is_told_once_and_nothing_else_fails(server, role, chooser):
    await server.slash(chooser, "admin champion", role=role)
    server.fail("PUT", "/guilds/*/members/*/roles/*", 403, 50013, times=None)
    for winner in (server.white, server.red):
        await crown(server, winner, server.third)
    said = [text(each) for each in server.public()]
    assert [chooser.mention in each for each in said if "champion's role" in each] == [True]
    assert (sum("wins **Club knockout**" in each for each in said), wearers(server, role)) == (2, [])


async def test_nobody_can_have_the_bot_give_a_role_that_they_could_not_or_a_powerful_one(server, role, chooser):
    assert "could give yourself" in private(await server.slash(server.admin, "admin champion", role=role))
    mighty = server.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    assert "ordinary role" in private(await server.slash(chooser, "admin champion", role=mighty))


async def test_managing_one_channels_permissions_is_no_right_to_give_roles(server, role):
    server.allow(server.admin, server.channel, manage_roles=True)
    assert "could give yourself" in private(await server.slash(server.admin, "admin champion", role=role))
