"""Between friends, what both can see is in the challenger's language, whoever taps."""

import pytest

from bot.chat.transport.post import unsigned
from bot.language import spoken
from tests.support.club import labels, private, text
from tests.support.proofreading import PSEUDO, latin_words


@pytest.fixture(autouse=True)
def _german_is_the_made_up_language(monkeypatch):
    monkeypatch.setattr(spoken, "codes", lambda: ("en", "de"))
    monkeypatch.setattr(spoken, "_read", {"en": spoken.ENGLISH, "de": PSEUDO}.get)


async def press(chat, who, number=0):
    return await chat.click(who, labels(chat.public()[-1])[number], chat.public()[-1])


def english_in(chat):
    shown = [piece for each in chat.public() for piece in (unsigned(text(each)), *labels(each))]
    return latin_words("\n".join(shown)) - {"White", "Red"}


async def test_a_match_stays_in_it_through_the_other_players_taps(server, chat):
    server.speak(server.white, "de")
    server.rolls = {1: (1, 3)}
    await chat.slash(server.white, "challenge")
    await press(chat, server.red)
    first = chat.latest()
    while chat.public()[-1].id == first.id:
        await press(chat, server.red)
        assert not english_in(chat)
    assert "That is out of date" in private(await chat.forge_click(server.red, "roll:1:1"))
    await chat.slash(server.white, "resign", what="match")
    assert not english_in(chat)


async def test_a_challenge_stays_in_it_when_it_is_declined(server, chat):
    server.speak(server.white, "de")
    await chat.slash(server.white, "challenge", opponent=server.red)
    await press(chat, server.red, 1)
    assert not labels(chat.public()[-1])
    assert not english_in(chat)
