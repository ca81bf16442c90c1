import discord
import pytest

from bot.club.play.challenges import SLOW_SECONDS
from tests.support.club import button_id, labels, private, text


async def test_the_default_is_one_rated_point_and_pings_only_the_opponent(server):
    offer = (await server.slash(server.white, "challenge", opponent=server.red)).response
    assert "1-point match · rated" in text(offer)
    assert labels(offer) == ["Accept", "Decline", "Cancel"]
    assert server.pinged() == [server.red.id]


async def test_nobody_challenges_themselves_or_another_bot(server):
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "yourself" in private(await server.slash(server.white, "challenge", opponent=server.white))
    assert "cannot be challenged" in private(await server.slash(server.white, "challenge", opponent=robot))


@pytest.mark.parametrize(
    ("who", "label", "reason"),
    [
        ("third", "Accept", "for someone else"),
        ("third", "Decline", "for someone else"),
        ("white", "Accept", "your own challenge"),
        ("red", "Cancel", "Only the challenger"),
    ],
)
async def test_each_button_belongs_to_one_member(server, who, label, reason):
    await server.slash(server.white, "challenge", opponent=server.red)
    assert reason in private(await server.click(getattr(server, who), label))
    await server.click(server.red, "Accept")
    assert await server.record()


@pytest.mark.parametrize(("who", "label", "fate"), [("red", "Decline", "declined"), ("white", "Cancel", "cancelled")])
async def test_a_closed_challenge_cannot_be_accepted_even_after_a_new_one(server, who, label, fate):
    await server.slash(server.white, "challenge", opponent=server.red)
    old_accept = button_id(server.latest(), "Accept")
    await server.click(getattr(server, who), label)
    assert fate in text(server.latest())
    assert not labels(server.latest())
    await server.slash(server.white, "challenge", opponent=server.red, length=25)
    assert "no longer open" in private(await server.forge_click(server.red, old_accept))


async def test_anyone_may_accept_an_open_challenge(server):
    await server.slash(server.white, "challenge")
    await server.slash(server.third, "accept")
    assert (await server.record()).players.red.user_id == server.third.id
    assert not labels(server.public()[0])


async def test_challenges_expire(server):
    await server.slash(server.white, "challenge")
    server.clock += SLOW_SECONDS
    assert "expired" in private(await server.click(server.red, "Accept"))
    await server.wait(0)
    assert "expired" in text(server.latest())
    assert not labels(server.latest())


async def test_a_match_gets_a_thread_if_asked_or_if_the_channel_is_taken(server):
    await server.start(thread=True)
    assert not await server.record()
    await server.start()
    await server.start(red=server.third)
    asked, overflow = server.channel.threads
    assert (asked.name, overflow.name) == ("White vs Red", "White vs Third")
    assert overflow.mention in text(server.latest())
    assert server.third.mention in text(server.public(overflow)[0])
    await server.slash(server.white, "move", overflow, play="8/5 6/5")
    assert [(await server.state(each)).has_begun for each in (server.channel, asked, overflow)] == [False, False, True]


async def test_a_busy_thread_overflows_into_a_sibling(server):
    await server.start(thread=True)
    await server.start(channel=server.channel.threads[0], red=server.third)
    assert await server.record(server.channel.threads[1])


async def test_without_its_thread_a_match_uses_the_channel_or_is_called_off(server):
    server.fail("POST", "/channels/*/threads", 403, 50013, times=2)
    await server.start(thread=True)
    playing = await server.record()
    await server.start(red=server.third)
    assert "called off" in text(server.latest())
    assert await server.record() == playing


@pytest.mark.parametrize(
    ("denied", "thread", "named"),
    [("attach_files", False, "Attach Files"), ("create_public_threads", True, "Create Public Threads")],
)
async def test_a_missing_permission_is_named_before_anything_starts(server, denied, thread, named):
    overwrites = {server.bot.user: discord.PermissionOverwrite(**{denied: False})}
    channel = server.guild.create_text_channel("locked", overwrites=overwrites)
    assert named in private(await server.slash(server.white, "challenge", channel, thread=thread))
    assert not server.public(channel)


async def test_a_rematch_keeps_the_terms_and_needs_both_players(server):
    await server.quick_result(server.white, server.red, length=3, rated=False)
    closing = server.latest()
    assert "not playing" in private(await server.click(server.third, "Rematch", closing))
    await server.click(server.red, "Rematch", closing)
    assert not await server.record()
    await server.click(server.white, "Rematch", closing)
    record = await server.record()
    assert (record.terms.length, record.terms.rated, record.players.white.name) == (3, False, "Red")
