"""Rematch, pressed while an older challenge between the two is open."""

import pytest

from tests.support.club import labels, private, text


@pytest.fixture
async def closing(server):
    """White leads the series 1-0, and has a challenge to Red open from before the match ended."""
    await server.start()
    await server.until_both_have_played()
    server.older = (await server.slash(server.white, "challenge", opponent=server.red)).response
    await server.slash(server.red, "resign", what="match")
    return server.latest()


async def series_of_the_next(server):
    record = await server.record()
    return dict(zip((each.name for each in record.players.both), record.series.both, strict=True))


async def test_the_challenged_players_rematch_takes_it_up_within_the_series(server, closing):
    await server.click(server.red, "Rematch", closing)
    assert await series_of_the_next(server) == {"White": 1, "Red": 0}
    assert not labels(server.older)


async def test_the_challengers_rematch_takes_its_place(server, closing):
    offer = (await server.click(server.white, "Rematch", closing)).response
    assert "leads the series 1–0" in text(offer)
    assert not labels(server.older)
    assert "already offered this rematch" in private(await server.click(server.white, "Rematch", closing))
    await server.click(server.red, "Rematch", closing)
    assert await series_of_the_next(server) == {"White": 1, "Red": 0}


async def test_a_rematch_that_waited_through_another_match_counts_that_one_too(server):
    await server.quick_result(server.white, server.red)
    first = server.latest()
    offer = (await server.click(server.white, "Rematch", first)).response
    await server.quick_result(server.red, server.white)
    await server.click(server.red, "Accept", offer)
    assert await series_of_the_next(server) == {"White": 0, "Red": 1}
