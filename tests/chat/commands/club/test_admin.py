import re

import pytest

from bot.club import limits, new_matches
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store.tables import players
from engine.color import ByColor
from tests.support.club import private, text


async def leaderboard(server):
    board = text((await server.slash(server.third, "leaderboard")).response)
    return re.findall(r"\*\*(.+)\*\* · (\d+)\? · (\d) W (\d) L", board)


async def test_admin_needs_manage_server_even_if_the_server_shows_it_to_all(server):
    command = next(each for each in await server.bot.tree.fetch_commands() if each.name == "admin")
    assert command.default_member_permissions.manage_guild
    server.guild.set_command_permissions(command, {server.guild.default_role: True})
    for name, options in {
        "abort": {},
        "void": {"match": 1},
        "threads": {"always": True},
        "import": {},
        "language": {"language": "de"},
        "ratings": {},
    }.items():
        assert "Manage Server" in private(await server.slash(server.white, f"admin {name}", **options))


async def test_abort_frees_the_channel_and_rates_nothing(server):
    await server.start()
    await server.type_turn()
    await server.slash(server.admin, "admin abort")
    assert "called off by an organiser" in text(server.latest())
    assert not await server.record()
    assert await leaderboard(server) == []


async def test_void_rates_later_matches_as_if_it_had_not_been_played(server):
    await server.quick_result(server.white, server.red, length=25)
    await server.quick_result(server.red, server.third)
    assert await leaderboard(server) != [("Red", "1510", "1", "0"), ("Third", "1490", "0", "1")]
    await server.slash(server.admin, "admin void", match=1)
    assert await leaderboard(server) == [("Red", "1510", "1", "0"), ("Third", "1490", "0", "1")]
    assert "void already" in private(await server.slash(server.admin, "admin void", match=1))


async def test_an_admin_cannot_reach_into_another_server(server):
    other = server.env.create_guild("Other")
    channel = other.create_text_channel("play")
    await server.start(
        channel=channel, white=other.add_member(server.white.user), red=other.add_member(server.red.user)
    )
    assert "no record" in private(await server.slash(server.admin, "admin abort", match=1))


async def test_always_threads(server):
    await server.slash(server.admin, "admin threads", always=True)
    await server.start()
    assert await server.record(server.channel.threads[0])


async def test_play_can_be_restricted_to_chosen_channels_and_their_threads(server):
    chat = server.guild.create_text_channel("chat")
    await server.slash(server.admin, "admin channels", chat, action="add", channel=server.channel)
    assert server.channel.mention in private(await server.slash(server.white, "challenge", chat))
    await server.start(thread=True)
    assert not (await server.slash(server.white, "challenge", server.channel.threads[0])).response.ephemeral
    await server.slash(server.admin, "admin channels", action="allow everywhere")
    assert not (await server.slash(server.white, "challenge", chat)).response.ephemeral


async def test_forget_me_confirms_resigns_and_leaves_opponents_whole(server):
    leaver = server.member("Departing")
    await server.quick_result(leaver, server.red)
    await server.start(white=leaver)
    await server.type_turn()
    await server.slash(leaver, "challenge")
    question = (await server.slash(leaver, "forget-me")).response
    assert await server.record()
    await server.click(leaver, "Forget me", question)
    await server.wait(0)
    assert "**Former member** resigned the match" in text(server.latest())
    assert [(name, wins, losses) for name, _, wins, losses in await leaderboard(server)] == [("Red", "1", "1")]
    stored = repr(await server.db.rows("SELECT * FROM players"))
    assert "Departing" not in stored
    assert str(leaver.id) not in stored

    await server.slash(server.admin, "admin void", match=1)
    assert [name for name, *_ in await leaderboard(server)] == ["Red"]
    await server.quick_result(leaver, server.third)
    assert ("Departing", "1510", "1", "0") in await leaderboard(server)


async def test_open_challenges_are_limited_for_the_challenger_only(server):
    for number in range(limits.OPEN_CHALLENGES):
        await server.slash(server.white, "challenge", opponent=server.member(f"Member {number}"))
    assert "the limit" in private(await server.slash(server.white, "challenge"))
    assert not (await server.slash(server.red, "challenge", opponent=server.white)).response.ephemeral


@pytest.mark.parametrize("who", ["white", "red"])
async def test_live_matches_are_limited_when_a_challenge_is_accepted(server, who):
    offer = (await server.slash(server.white, "challenge", opponent=server.red)).response
    async with server.db.transaction() as tx:
        members = (Member(Server(server.guild.id), each.id, "") for each in (getattr(server, who), server.third))
        pair = ByColor(*[await players.enrol(tx, member) for member in members])
        for _ in range(limits.LIVE_MATCHES):
            await new_matches.create(tx, server.bot.club, pair, Terms(), Venue(Server(server.guild.id), 1), thread=True)
    assert "the limit" in private(await server.click(server.red, "Accept", offer))


async def test_heavy_commands_are_limited_by_the_minute_and_moves_are_not(server):
    await server.start()
    for _ in range(limits.HEAVY_COMMANDS_A_MINUTE - 1):
        await server.slash(server.white, "board")
    assert "Wait a minute" in private(await server.slash(server.white, "board"))
    assert not (await server.type_turn()).response.ephemeral
    await server.wait(60)
    assert not (await server.slash(server.white, "board")).response.ephemeral
