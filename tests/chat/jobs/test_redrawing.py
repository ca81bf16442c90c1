"""`/away` corrects the boards that are on show."""

import pytest

from bot.club.limits import HEAVY_COMMANDS_A_MINUTE
from bot.club.play import absences, boards
from bot.model.homes import Server
from bot.model.players import Member
from tests.support.club import labels, text

AWAY = "**White** is away until"


def edits(server):
    return sum(each.method == "PATCH" for each in server.env.http_requests)


@pytest.mark.both_databases
async def test_away_edits_the_board_and_keeps_a_half_made_play(server):
    await server.start()
    await server.click(server.white, "8/5")
    board, buttons = server.latest(), labels(server.latest())
    for options in ({"days": 3}, {}):
        await server.slash(server.white, "away", **options)
        assert (server.latest().id, labels(server.latest())) == (board.id, buttons)
        assert (AWAY in text(server.latest()), "`8/5`" in text(server.latest())) == (bool(options), True)
    before = edits(server)
    await server.wait(0)
    assert edits(server) == before


async def test_toggling_in_ten_matches_pings_nobody_is_throttled_and_ends_true(server):
    channels = [server.guild.create_text_channel(f"table-{number}") for number in range(10)]
    for channel in channels:
        await server.start(channel=channel)
    await server.wait(61)
    shown, before, pings = (
        [server.latest(each).id for each in channels],
        edits(server),
        server.times_pinged(server.white),
    )
    for _ in range(2):
        await server.slash(server.white, "away", days=1)
        await server.slash(server.white, "away")
    assert edits(server) - before == HEAVY_COMMANDS_A_MINUTE
    assert all(AWAY in text(server.latest(each)) for each in channels), "the last change has to wait"
    await server.wait(60)
    assert not any(AWAY in text(server.latest(each)) for each in channels)
    assert ([server.latest(each).id for each in channels], server.times_pinged(server.white)) == (shown, pings)


async def test_an_edit_that_fails_is_made_later_even_after_a_restart(server):
    await server.start()
    board = server.latest()
    server.fail("PATCH", "*", 503, times=2)
    await server.slash(server.white, "away", days=3)
    assert AWAY not in text(server.latest())
    await server.restart()
    await server.wait(0)
    assert (server.latest().id, AWAY in text(server.latest())) == (board.id, True)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (429, 30046), (400, 50083)])
async def test_a_board_that_cannot_be_edited_is_posted_again_once_without_a_ping(server, status, code):
    await server.start(clock="daily")
    await server.slash(server.white, "away", days=3)
    await server.wait(3600)
    count, pings = len(server.public()), server.times_pinged(server.white)
    server.fail("PATCH", "*", status, code)
    await server.slash(server.white, "away")
    await server.wait(61)
    assert (len(server.public()), server.times_pinged(server.white)) == (count + 1, pings)
    assert AWAY not in text(server.latest())
    assert [bool(labels(each)) for each in server.public()[-2:]] == [False, True]


async def test_coming_back_while_the_board_is_being_redrawn_has_it_redrawn_again(server, monkeypatch):
    await server.start()
    redrawn = boards.redrawn

    async def after_returning(club, seen):
        await absences.change(club, Member(Server(server.guild.id), server.white.id, "White"), None)
        await redrawn(club, seen)

    monkeypatch.setattr(boards, "redrawn", after_returning)
    await server.slash(server.white, "away", days=3)
    assert AWAY in text(server.latest())
    await server.wait(0)
    assert AWAY not in text(server.latest())
