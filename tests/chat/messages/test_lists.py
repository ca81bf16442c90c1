"""A list of players that takes several messages."""

from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.transport.outgoing.wording import in_words
from bot.language import spoken
from bot.language.catalogue import Catalogue
from engine.text import say

WORDY = Catalogue("el", "el", {(None, "{player} has a bye.", None): ["{player} " + "λ" * 91]})


def test_each_part_fits_with_its_signature_in_the_longest_language_and_has_its_own_name(monkeypatch):
    monkeypatch.setattr(spoken, "every", lambda: [spoken.ENGLISH, WORDY])
    posts = in_posts("", [Line(say("{player} has a bye.", player=f"{each:7}")) for each in range(60)], "news")
    assert not [each for post in posts for each in in_words(post, WORDY).excesses()]
    assert [each.name for each in posts] == ["news", "news-1", "news-2", "news-3"]
