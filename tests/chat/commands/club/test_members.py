import re

import discord
import pytest

from bot.chat.messages.words import literal
from bot.chat.transport import user_text
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.standings import Standing
from bot.store.tables import players
from bot.store.tables.ratings import standings
from engine.rating import Rating
from tests.support.club import labels, private, text


async def test_the_leaderboard_is_paged_and_always_shows_the_caller(server):
    await server.quick_result(server.white, server.red)
    async with server.db.transaction() as tx:
        for number in range(1, 24):
            player = await players.enrol(tx, Member(Server(server.guild.id), number, f"Member {number}"))
            standing = Standing(Rating(1700 - number, 50), 30, 20)
            await standings.save(tx, standings.Season(server.guild.id), {player.id: standing})
            await tx.execute("UPDATE standings SET ranked = 1 WHERE player_id = ?", player.id)
    first = (await server.slash(server.red, "leaderboard")).response
    assert "` 1` **Member 1** · 1699 · 30 W 20 L" in text(first)
    assert "`25` **Red** · 1490? · 0 W 1 L · 👥1 ◀" in text(first)
    assert "`24` **White**" in private(await server.click(server.white, "Next", first))
    await server.click(server.red, "Next", first)
    await server.click(server.red, "Next", first)
    assert re.findall(r"`(\d+)`", text(first)) == ["21", "22", "23", "24", "25"]


async def test_an_unrated_match_stays_off_the_leaderboard(server):
    await server.quick_result(server.white, server.red, rated=False)
    assert "unrated" in text(server.latest())
    assert "Nobody has finished" in text((await server.slash(server.red, "leaderboard")).response)


async def test_games_links_my_matches_and_says_whose_turn_it_is(server):
    assert "no match in progress" in private(await server.slash(server.white, "games"))
    second = server.guild.create_text_channel("second")
    await server.start((1, 3))
    await server.start(channel=second, red=server.third)
    mine, theirs = private(await server.slash(server.white, "games")).splitlines()
    assert server.latest(second).jump_url in mine
    assert "your turn" in mine
    assert "their turn" in theirs


@pytest.mark.parametrize("choice", [{"my_side_at_bottom": True}, {"home_board": "left"}, {"high_contrast": True}])
async def test_a_board_follows_the_preferences_of_the_player_to_act(server, choice):
    async def picture():
        await server.slash(server.third, "board")
        return await server.latest().attachments[0].read()

    await server.start((1, 3))
    plain = await picture()
    await server.slash(server.white, "preferences", **choice)
    assert await picture() == plain
    await server.slash(server.red, "preferences", **choice)
    assert await picture() != plain


async def test_pings_can_be_turned_off_without_touching_other_preferences(server):
    await server.slash(server.red, "preferences", home_board="left")
    summary = private(await server.slash(server.red, "preferences", pings=False))
    assert "Home board: **left**" in summary
    await server.start((1, 3))
    assert server.pinged() == []
    assert "<@" not in text(server.latest())


async def test_help_teaches_the_game_and_every_command(server):
    page = (await server.slash(server.third, "help")).response
    taught = text(page)
    for tab in ("How to play", "Longer matches", "Commands", "Overview"):
        await server.click(server.third, tab, page)
        taught += text(page)
    assert all(word in taught for word in ("Bearing off", "gammon", "Crawford"))
    commands = server.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    assert [each.name for each in commands if f"`/{each.name}" not in taught] in ([], ["help"])


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**bold** _x_", r"\*\*bold\*\* \_x\_"),
        ("@everyone", "@\u200beveryone"),
        ("<@1> <t:0>", "\\<@\u200b1\\> \\<t\\:0\\>"),
        ("[a](https://b.c)", r"\[a\]\(https\://b\.c\)"),
        ("a\n# b\u202e\\", "a \\# b \\\\"),
        ("\u200b", "?"),
        ("a\ufdd1b\ufdd2c", "a b c"),
        ("שש בש", "\u200eשש בש\u200e"),
    ],
)
def test_names_stay_text(name, shown):
    assert user_text.shown(literal(name)) == shown


async def test_a_name_is_text_in_every_message(server):
    sly = server.member("sly", nick="||@everyone`<@&1>")
    await server.quick_result(sly, server.red)
    await server.slash(sly, "leaderboard")
    assert all(re.search(r"\|\||@everyone|<@&", text(message)) is None for message in server.public())


async def test_no_privileged_intent_is_asked_for_and_no_view_is_kept(server):
    await server.start()
    assert server.bot.intents == discord.Intents(guilds=True)
    assert not server.bot.persistent_views


async def test_forgetting_closes_the_members_challenge(server):
    challenge = (await server.slash(server.white, "challenge", opponent=server.red)).response
    await server.click(server.white, "Forget me", (await server.slash(server.white, "forget-me")).response)
    assert "expired" in private(await server.click(server.red, "Accept", challenge))
    await server.wait(0)
    assert "Former member" in text(challenge)
    assert not labels(challenge)


async def test_games_tells_an_offer_to_resign_from_a_turn(server):
    await server.start(length=3)
    await server.until_both_have_played()
    await server.slash(server.white, "resign", what="single")
    assert re.search("their turn.*offer to resign", private(await server.slash(server.red, "games")))
    assert "your turn" in private(await server.slash(server.white, "games"))


async def test_the_preferences_show_that_the_language_follows_discord_until_one_is_chosen(server):
    async def shown(**options):
        return private(await server.slash(server.white, "preferences", **options))

    assert "Language, in every server: **as I have set in Discord**" in await shown()
    assert "Language, in every server: **English**" in await shown(language="en")
    assert "**English**" in await shown(pings=False)
    assert "**as I have set in Discord**" in await shown(language="automatic")
