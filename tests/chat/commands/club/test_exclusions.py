import pytest

from tests.support.club import answer, button_id, labels, private, text
from tests.support.event import Event


async def exclude(server, member, label="Exclude"):
    asked = answer(await server.slash(server.admin, "admin exclude", member=member))
    await server.click(server.admin, label, asked)
    return text(asked)


async def leaderboard(server):
    return text((await server.slash(server.third, "leaderboard")).response)


@pytest.mark.both_databases
async def test_it_bars_rated_play_and_events_until_it_is_lifted(server):
    white, red = server.white, server.red
    await server.quick_result(white, red)
    before = await leaderboard(server)
    overview = (await server.slash(server.admin, "tournament create")).response
    await server.click(white, "Join", overview)
    await server.start()
    offer = (await server.slash(server.third, "challenge")).response
    assert "is excluded" in await exclude(server, white)
    assert ("White" in await leaderboard(server), "White" in text(overview), await server.record()) == (
        False,
        False,
        None,
    )
    for attempt in (
        await server.slash(white, "challenge"),
        await server.click(white, "Accept", offer),
        await server.click(white, "Join", overview),
    ):
        assert "has excluded you" in private(attempt)
    assert "cannot play rated" in private(await server.slash(red, "challenge", opponent=white))
    await server.slash(server.admin, "admin results", rated=True)
    assert "unrated" in text((await server.slash(server.admin, "result", winner=white, loser=red)).response)
    await server.quick_result(white, red, rated=False)
    await server.slash(server.admin, "admin void", match=4)
    assert "White" not in await leaderboard(server)
    assert "can play rated matches" in await exclude(server, white, "Lift the exclusion")
    assert await leaderboard(server) == before


async def test_rating_the_season_again_does_not_bring_them_back(server):
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.third, server.red)
    await exclude(server, server.white)
    await server.slash(server.admin, "admin void", match=2)
    assert [name in await leaderboard(server) for name in ("White", "Red")] == [False, True]


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.both_databases
async def test_it_can_void_the_season_of_someone_who_has_left_and_their_title_with_it(server, later):
    event = Event(server)
    await event.open(4)
    for winner, loser in ((1, 4), (2, 3), (1, 2)):
        await event.win(winner, loser)
    server.guild.remove_member(event.members[0])
    if later:
        await exclude(server, event.members[0].user)
    said = await exclude(server, event.members[0].user, f"{'Keep it' if later else 'Exclude'}, and void 2 results")
    assert ("now void: 2" in said, await event.champion(), await event.live()) == (True, "Player 2", {})
    assert [f"Player {each}" in await leaderboard(server) for each in (1, 2, 3, 4)] == [False, True, True, False]


@pytest.mark.both_databases
async def test_being_forgotten_does_not_escape_it_and_lifting_it_leaves_no_trace(server):
    async def forget():
        await server.click(server.white, "Forget me", (await server.slash(server.white, "forget-me")).response)

    async def rows():
        return [
            tuple(each)
            for each in await server.db.rows("SELECT name, username FROM players WHERE user_id = ?", server.white.id)
        ]

    await server.quick_result(server.white, server.red)
    await exclude(server, server.white)
    await forget()
    await forget()
    assert "has excluded you" in private(await server.slash(server.white, "challenge"))
    assert await rows() == [("", "")]
    await exclude(server, server.white, "Lift the exclusion")
    assert await rows() == []


async def test_only_a_manager_excludes_and_only_they_can_answer(server):
    asked = answer(await server.slash(server.admin, "admin exclude", member=server.white))
    assert labels(asked) == ["Exclude", "Never mind"]
    assert "has lapsed" in private(await server.forge_click(server.red, button_id(asked, "Exclude"), asked.message))
    server.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    assert "Manage Server" in private(await server.click(server.admin, "Exclude", asked))


async def test_stats_show_how_much_of_a_rating_came_from_one_opponent(server):
    for loser in (server.red, server.third, server.red):
        await server.quick_result(server.white, loser)
    shown = text((await server.slash(server.third, "stats", member=server.white)).response)
    assert "**Most from one opponent:** +20 from **Red**, of +30 in all this season" in shown
    assert "Most from" not in text((await server.slash(server.red, "stats")).response)
