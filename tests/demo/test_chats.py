"""What the simulated Discord does outside servers, shown with a client that is no backgammon bot."""

from types import SimpleNamespace

import discord
import pytest
import simcord
from discord import app_commands

from bot.demo.chats import Chats
from tests.support.chats import chats_of, dm_with_bot, foreign_channel, friends, install
from tests.support.club import answer, labels, private, text


def buttons():
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Tap", custom_id="tap"))
    view.add_item(discord.ui.Select(custom_id="menu", options=[discord.SelectOption(label="One", value="1")]))
    view.stop()
    return view


class Probe(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = tree = app_commands.CommandTree(self)
        self.seen = []
        anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        either_install = app_commands.allowed_installs(guilds=True, users=True)

        @tree.command()
        @anywhere
        @either_install
        async def hello(interaction, to: discord.User | None = None, word: str = "", hidden: bool = False):
            await interaction.response.send_message(f"Hello {to and to.name}", view=buttons(), ephemeral=hidden)

        @hello.autocomplete("word")
        async def words(_interaction, typed):
            return [app_commands.Choice(name=typed * 2, value=typed)]

        @tree.command()
        @app_commands.allowed_contexts(guilds=True, dms=True)
        @app_commands.allowed_installs(guilds=True)
        async def club(interaction):
            await interaction.response.send_message("Club")

        @tree.context_menu(name="Greet")
        @anywhere
        @either_install
        async def greet(interaction, user: discord.User):
            await interaction.response.send_message(f"Greetings {user.name}")

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        self.seen.append(interaction)
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()
            await interaction.followup.send(f"Tapped {interaction.data.get('values')}", view=buttons())
            await interaction.edit_original_response(view=None)


@pytest.fixture
async def world():
    env = simcord.Env(Probe())
    Chats.of(env)
    await env.start()
    guild = env.create_guild()
    ann, bob, cy = (guild.add_member(env.create_user(name)) for name in ("Ann", "Bob", "Cy"))
    yield SimpleNamespace(env=env, clock=0, guild=guild, ann=ann, bob=bob, cy=cy)
    await env.shutdown()
    env.raise_errors()


def last(world):
    return world.env.bot.seen[-1]


async def refusal(request):
    with pytest.raises(discord.HTTPException) as refused:
        await request
    return refused.value.status, refused.value.code


async def test_each_kind_of_chat_reaches_the_bot_as_discord_describes_it(world):
    ann, bob, cy = world.ann, world.bob, world.cy
    by_ann, kinds = {1: ann.id}, discord.ChannelType
    for chat, who, context, kind, owners in [
        (dm_with_bot(world, bob), bob, "dm_channel", kinds.private, {0: 0}),
        (dm_with_bot(world, ann, user_install_only=True), ann, "dm_channel", kinds.private, by_ann),
        (friends(world, ann, bob), ann, "private_channel", kinds.private, by_ann),
        (friends(world, ann, bob, cy), ann, "private_channel", kinds.group, by_ann),
        (foreign_channel(world, ann, bob), ann, "guild", kinds.text, by_ann),
    ]:
        assert text(answer(await chat.slash(who, "hello", to=bob))) == "Hello Bob"
        seen = last(world)
        assert getattr(seen.context, context)
        assert (seen.channel.type, seen.channel_id, seen._integration_owners) == (kind, chat.id, owners)
        assert (seen.guild_id, isinstance(seen.user, discord.Member)) == (chat.guild_id, context == "guild")
        assert seen.app_permissions.attach_files
        assert not seen.app_permissions.send_messages
    assert [each.id for each in world.env.bot.guilds] == [world.guild.id]


async def test_a_server_with_the_bot_is_named_as_an_owner(world):
    channel = world.guild.create_text_channel("play")
    install(world, world.ann)
    await world.ann.slash(channel, "hello")
    assert last(world)._integration_owners == {0: world.guild.id, 1: world.ann.id}
    await world.bob.slash(channel, "hello")
    assert last(world)._integration_owners == {0: world.guild.id}


async def test_only_an_installer_has_commands_and_only_those_registered_for_the_chat(world):
    ann, bob = world.ann, world.bob
    assert dm_with_bot(world, bob).offered() == ["club", "hello", "Greet"]
    for chat in friends(world, ann, bob), foreign_channel(world, ann, bob):
        assert (chat.offered(), chat.offered(bob)) == (["hello", "Greet"], [])
        assert await chat.autocomplete(ann, "hello", "word", "a") == [{"name": "aa", "value": "a"}]
        assert text(answer(await chat.context_menu(ann, "Greet", bob))) == "Greetings Bob"
        for who, name in (bob, "hello"), (ann, "club"), (world.cy, "hello"):
            with pytest.raises(simcord.SetupError):
                await chat.slash(who, name)


async def test_anyone_present_can_tap_by_the_install_of_another_even_after_a_restart(world):
    chat = friends(world, world.ann, world.bob)
    await chat.slash(world.ann, "hello")
    await world.env.restart_bot(Probe())
    await chat.click(world.bob, "Tap")
    assert text(answer(await chat.select(world.bob, "One"))) == "Tapped ['1']"
    assert (last(world).user.id, last(world)._integration_owners) == (world.bob.id, {1: world.ann.id})
    assert [labels(each) for each in chat.public()] == [[], [], ["Tap"]]
    assert text(answer(await chat.forge_click(world.bob, "gone", chat.public()[0]))) == "Tapped None"


async def test_replies_are_forced_private_for_a_member_without_external_apps(world):
    ann, bob = world.ann, world.bob
    chat = foreign_channel(world, ann, bob, forced_private=[ann])
    hello = await chat.slash(ann, "hello")
    assert private(hello) == "Hello None"
    assert not last(world).permissions.use_external_apps
    assert private(await chat.click(ann, "Tap")) == "Tapped None"
    assert (labels(hello.response), chat.public()) == ([], [])
    with pytest.raises(simcord.SetupError):
        await chat.click(bob, "Tap", chat.latest(ann))


async def test_a_user_install_allows_five_follow_ups_for_fifteen_minutes(world):
    await friends(world, world.ann, world.bob).slash(world.ann, "hello")
    interaction = last(world)
    for _ in range(5):
        await interaction.followup.send("More")
    assert await refusal(interaction.followup.send("More")) == (400, 40094)
    world.clock += 15 * 60 - 1
    await interaction.edit_original_response(content="In time")
    world.clock += 1
    assert await refusal(interaction.edit_original_response(content="Late")) == (401, 50027)


async def test_the_bot_can_post_unprompted_only_in_its_own_dm_while_that_is_open(world):
    bot, ann = world.env.bot, world.ann
    for chat in friends(world, ann, world.bob), foreign_channel(world, ann):
        assert await refusal(bot.get_partial_messageable(chat.id).send("Hi")) == (403, 50001)
        assert chat.channel_requests == [("POST", f"/channels/{chat.id}/messages")]
    opened = await bot.create_dm(discord.Object(ann.id))
    await opened.send("Hi", view=buttons())
    direct = dm_with_bot(world, ann)
    await direct.click(ann, "Tap")
    direct.refuse_posts()
    assert await refusal(opened.send("Again")) == (403, 50007)
    assert [text(each) for each in direct.public()] == ["Hi", "Tapped None"]
    assert len(direct.channel_requests) == 2


async def test_an_application_without_user_installs_cannot_register_commands_for_them(world):
    bot = world.env.bot
    assert bot.application.user_integration_config
    chats_of(world).allows_user_installs = False
    application = await bot.application_info()
    assert application.guild_integration_config
    assert not application.user_integration_config
    assert await refusal(bot.tree.sync()) == (400, 50035)
