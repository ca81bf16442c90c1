"""Who reads which language."""

import discord
import pytest

from bot.chat.messages import errors, routes
from bot.demo.stage import buttons_of
from bot.language import spoken
from bot.language.spoken import first_spoken
from bot.model.errors import StoreError
from engine.color import Color
from engine.text import say
from tests.support.chats import dm_with_bot, friends
from tests.support.club import answer, private, text

UNDO = say("Undo")
OLD_BUTTON = say("That button no longer works. `/board` posts fresh ones.")


def language_of(board):
    """By the label of its Undo button."""
    labels = {each.label for each in buttons_of(getattr(board, "message", board))}
    [code] = [each.code for each in spoken.every() if each.word(UNDO) in labels]
    return code


def button_for(message, route):
    buttons = buttons_of(getattr(message, "message", message))
    return next(each.custom_id for each in buttons if each.custom_id.partition(":")[0] == route.name)


async def start(server):
    server.rolls = {1: (3, 1)}
    offer = (await server.slash(server.white, "challenge", opponent=server.red)).response
    await server.forge_click(server.red, button_for(offer, routes.ACCEPT_CHALLENGE), offer.message)


async def private_language(server, member):
    said = private(await server.forge_click(member, "no-such-route"))
    [code] = [each.code for each in spoken.every() if each.word(OLD_BUTTON) == said]
    return code


@pytest.mark.both_databases
async def test_a_private_reply_follows_the_choice_then_discord_then_the_server_then_english(server):
    await start(server)
    server.speak(server.white, "ja")
    assert await private_language(server, server.white) == "en"
    await server.set_locale("fr")
    assert await private_language(server, server.white) == "fr"
    await server.slash(server.admin, "admin language", language="el")
    assert await private_language(server, server.white) == "el"
    server.speak(server.white, "es-419")
    assert await private_language(server, server.white) == "es"
    assert "Русский" in private(await server.slash(server.white, "preferences", language="ru"))
    assert [await private_language(server, each) for each in (server.white, server.red)] == ["ru", "en"]
    await server.slash(server.white, "preferences", language="automatic")
    assert await private_language(server, server.white) == "es"


async def test_a_public_post_follows_the_admin_or_else_the_servers_locale_and_never_the_player(server):
    server.speak(server.white, "tr")
    await server.set_locale("fr")
    await start(server)
    assert language_of(server.latest()) == "fr"
    await server.slash(server.admin, "admin language", language="de")
    await server.forge_click(server.white, button_for(server.latest(), routes.STEP))
    assert language_of(server.latest()) == "de"

    await server.restart()
    await server.wait(61 * 3600)  # The reminder answers nobody.
    assert language_of(server.latest()) == "de"
    await server.slash(server.admin, "admin language", language="automatic")
    await server.slash(server.white, "board")
    assert language_of(server.latest()) == "fr"


async def test_between_friends_it_is_the_challengers_whoever_taps(server):
    server.speak(server.white, "el")
    server.speak(server.red, "tr")
    server.rolls, chat = {1: (1, 3)}, friends(server, server.white, server.red)
    offer = (await chat.slash(server.white, "challenge")).response
    await chat.forge_click(server.red, button_for(offer, routes.ACCEPT_CHALLENGE), offer)
    assert language_of(chat.latest()) == "el"
    await chat.forge_click(server.red, button_for(chat.latest(), routes.STEP))
    assert language_of(chat.latest()) == "el"
    assert not any(set(text(each)) & set("ışğ") for each in chat.public())
    assert private(await chat.forge_click(server.red, "no-such-route")) == first_spoken("tr").word(OLD_BUTTON)


async def test_in_the_bots_dm_it_is_the_persons_own_as_chosen_anywhere(server):
    await server.slash(server.white, "preferences", language="ru")
    server.rolls, chat = {1: (3, 1)}, dm_with_bot(server, server.white)
    await chat.slash(server.white, "challenge", level="beginner")
    assert language_of(chat.latest()) == "ru"


async def test_a_turn_alert_is_in_its_readers_language_and_not_the_servers(server):
    server.speak(server.white, "el")
    chat = dm_with_bot(server, server.white)
    await server.slash(server.white, "preferences", turn_alerts=True)
    await start(server)
    await server.wait(600)
    assert [each.label for each in buttons_of(chat.latest())] == [first_spoken("el").word(say("Stop these alerts"))]


async def test_a_change_of_language_doubles_no_post(server, monkeypatch):
    """The start message is posted, and the bot dies before it can record that."""

    async def fail(*_):
        raise StoreError("gone")

    with monkeypatch.context() as patch:
        patch.setattr("bot.club.play.matches.begin", fail)
        await start(server)
        await server.slash(server.admin, "admin language", language="ru")
    server.clock += 1
    await server.restart()
    await server.wait(60)
    assert language_of(server.latest()) == "ru"
    assert len(server.said("SHA-256")) == 1


@pytest.mark.parametrize("entry", [None, ["x" * 81]], ids=["missing", "too long"])
async def test_a_bad_entry_gives_english_and_loses_no_move(server, monkeypatch, entry):
    await server.set_locale("de")
    await start(server)
    entries, key = first_spoken("de").entries, (None, "Undo", None)
    with monkeypatch.context() as patch:
        patch.setitem(entries, key, entry) if entry else patch.delitem(entries, key)
        await server.slash(server.white, "move", play="8/5 6/5")
    assert (await server.state()).has_played(Color.WHITE)
    assert language_of(server.latest()) == "en"


async def test_with_the_database_down_the_answer_is_in_discords_language(server):
    server.speak(server.white, "fr")
    server.errors_expected = True
    await server.db.close()
    said = text(answer(await server.slash(server.white, "games")))
    await server.db.open()
    assert said == first_spoken("fr").word(errors.DATABASE_FAILED)


def described(part):
    """Each field of a command that Discord limits, in English and as translated."""
    yield part["name"], part.get("name_localizations") or {}
    if part.get("description"):
        yield part["description"], part.get("description_localizations") or {}
    if "value" in part:
        yield str(part["value"]), {}
    for each in (*part.get("options", ()), *part.get("choices", ())):
        yield from described(each)


def leaves(part):
    yield part
    for each in part.get("options", ()):
        yield from leaves(each)


async def test_commands_are_described_in_every_language_within_discords_limits(server):
    [registered] = [each.json for each in server.env.http_requests if each.method == "PUT"]
    locales = {each.value for each in discord.Locale if spoken.code_for(each.value) not in (None, "en")}
    for command in registered:
        fields = [[english, *others.values()] for english, others in described(command)]
        assert max(len(each) for field in fields for each in field) <= 100
        assert sum(max(map(len, field)) for field in fields) <= 8000, command["name"]
        if command["type"] != 1:
            assert set(command["name_localizations"]) == locales
            continue
        for part in leaves(command):
            assert not part.get("name_localizations")
            # One that is too long is left out.
            assert set(part["description_localizations"]) == locales, part["description"]
            for choice in part.get("choices", ()):
                assert part["name"] == "language" or "ru" in choice["name_localizations"], choice["name"]
