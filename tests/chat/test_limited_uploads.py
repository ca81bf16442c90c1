"""In a server where Discord takes no uploads, pictures come as text and play goes on."""

from bot.chat.transport.outgoing.fallbacks import as_text
from bot.chat.transport.outgoing.wording import in_words
from bot.chat.transport.post import Picture, Post
from bot.language.spoken import ENGLISH
from tests.support.club import labels, private, text

DIAGRAM, HOUR = "13 14 15 16 17 18|19 20 21 22 23 24", 3600


async def test_a_match_is_played_to_its_end_from_text_for_one_refusal(server, monkeypatch):
    refused = server.limit_uploads(monkeypatch)
    await server.start()
    first = server.latest()
    assert DIAGRAM in text(first) and "limited uploads" in text(first) and "Match to 1: White 0, Red 0." in text(first)
    before = text(first)
    await server.tap()
    assert server.latest().id == first.id
    assert text(server.latest()).split("```")[1] != before.split("```")[1]
    while server.latest().id == first.id:
        await server.tap()
    await server.wait(0)
    assert [each.id for each in server.public() if labels(each)] == [server.latest().id]
    await server.finish()
    assert "wins the match" in text(server.latest()) and "Rematch" in labels(server.latest())
    assert len(refused) == 1
    assert "I cannot send files here" in private(await server.click(server.white, "Export"))
    assert "I cannot send files here" in private(await server.slash(server.admin, "admin export"))


async def test_a_board_that_is_redrawn_as_text_loses_its_outdated_picture_until_the_limit_ends(server, monkeypatch):
    await server.start()
    with monkeypatch.context() as limited:
        server.limit_uploads(limited)
        await server.tap()
    assert DIAGRAM in text(server.latest()) and not server.latest().attachments
    server.clock += HOUR
    await server.click(server.white, "Undo")
    assert DIAGRAM not in text(server.latest()) and server.latest().attachments


async def test_other_pictures_come_as_text_too_and_the_names_in_them_stay_text(server, monkeypatch):
    server.limit_uploads(monkeypatch)
    assert DIAGRAM in private(await server.slash(server.white, "learn"))
    overview = (await server.slash(server.admin, "tournament create")).response
    for member in (server.white, server.member("sly", nick="[x](http://a.b)")):
        await server.click(member, "Join", overview)
    await server.click(server.admin, "Start", overview)
    [standing] = [text(each) for each in server.public() if "Club knockout" in text(each)]
    assert r"Round 1\: White plays \[x\]\(http\://a\.b\)" in standing


async def test_the_check_says_so_and_finds_out_when_the_limit_has_ended(server, monkeypatch):
    with monkeypatch.context() as limited:
        server.limit_uploads(limited)
        assert "❌ Discord has limited uploads" in private(await server.slash(server.admin, "admin check"))
    assert "Everything works here" in private(await server.slash(server.admin, "admin check"))


def test_the_text_for_a_picture_never_makes_a_message_too_long():
    picture = Picture(None, "a." * 512, lambda language: "b" * 900)
    for most, is_classic in ((2000, True), (4000, False)):
        for length in range(most - 1100, most, 7):
            post = Post("x" * (length - 10), picture, "y" * 9, is_classic=is_classic)
            assert as_text(in_words(post, ENGLISH)).room >= 0
