import pytest

from bot.demo.chats import Chats, Context
from tests.support.chats import dm_with_bot, friends
from tests.support.pairs import Pair


@pytest.fixture(autouse=True)
def _no_request_to_a_chat_between_people(server):
    yield
    between_people = [each for each in Chats.of(server.env)._chats.values() if each.context is not Context.BOT_DM]
    assert [request for chat in between_people for request in chat.channel_requests] == []


@pytest.fixture
def chat(server):
    """White has added the app, and Red has not."""
    return friends(server, server.white, server.red)


@pytest.fixture
def pair(server, chat):
    return Pair(server, chat, server.white, server.red)


@pytest.fixture
def dm(server):
    """White's, with the bot."""
    return dm_with_bot(server, server.white)
