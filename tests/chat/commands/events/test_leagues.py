from itertools import combinations

import pytest

from bot.model.tournaments import Stage
from tests.support.club import answer, labels, private, text
from tests.support.event import DAY


def reminders(server):
    return [text(each) for each in server.public() if text(each).startswith("⏰")]


async def divisions(event):
    stored = await event.stored()
    return [[int(stored.player(each).name[-1]) for each in order] for order in stored.format.divisions(stored.field)]


async def test_a_fixture_starts_only_when_both_agree_and_a_player_may_have_several(server, event):
    await event.open(4, format="league", clock="live")
    first, second, third, _ = event.members
    assert not await event.live()
    listed = answer(await server.click(third, "Play a fixture…", event.message))
    assert labels(listed) == ["Player 1", "Player 2", "Player 4"]
    offer = answer(await server.click(third, "Player 1", listed))
    assert (server.pinged(), await event.live()) == ([first.id], {})
    crossed = (await server.slash(first, "tournament play", opponent=third)).response
    await server.click(first, "Accept", offer)
    assert "**Player 1** accepted" in text(offer)
    assert "no such fixture" in private(await server.click(third, "Accept", crossed))
    await event.arrange(1, 2)
    assert set(await event.live()) == {(1, 2), (1, 3)}
    assert labels(answer(await event.rule(1, "wins the match")))[:2] == ["Against Player 3", "Against Player 2"]
    await server.click(first, "Withdraw", answer(await server.click(first, "Withdraw…", event.message)))
    assert not await event.live()
    stored = await event.stored()
    assert stored.format.counted(stored.field).wins() == {}, "nobody has a free win"
    assert "under half of their fixtures" in text(event.message)
    assert "no such fixture" in private(await server.slash(second, "tournament play", opponent=first))


async def test_players_are_reminded_of_what_is_left_and_at_the_end_it_scores_nothing(server, event):
    await event.open(4, format="league", ends="10d", clock="relaxed")
    assert f"{event.members[0].mention}: Player 2, Player 3, Player 4" in reminders(server)[0]
    for loser in (2, 3, 4):
        await event.report(1, loser)
    await server.restart()
    for _ in range(9):
        await server.wait(DAY)
    *earlier, last = reminders(server)
    assert earlier == ["⏰ This call for **Club league** is out of date."] * 2
    assert event.members[0].mention not in last
    assert f"{event.members[1].mention}: Player 3, Player 4" in last
    listed = await server.slash(event.members[1], "games")
    assert private(listed).endswith("you have yet to play: **Player 3**, **Player 4**")
    assert labels(answer(listed)) == ["Play a fixture…"]
    await event.arrange(3, 4)
    await server.wait(DAY)
    assert "no fixture left" in private(await server.slash(event.members[1], "tournament play"))
    assert (await event.stored()).stage is Stage.RUNNING, "a match in progress is played out"
    await event.win(4, 3)
    assert (await event.champion(), (await event.stored()).field.wins()) == ("Player 1", {1: 3, 4: 1})


async def test_the_end_can_be_put_off_and_a_league_that_nobody_played_has_no_winner(server, event):
    await event.open(4, format="league", ends="1d")
    await server.slash(server.admin, "tournament extend", ends="3d")
    await server.wait(2 * DAY)
    assert (await event.stored()).stage is Stage.RUNNING
    await server.wait(DAY)
    assert await event.champion() is None


@pytest.mark.both_databases
async def test_the_next_season_promotes_and_relegates_those_who_stay_and_newcomers_enter_at_the_bottom(server, event):
    await event.open(8, format="league", division_size=4)
    assert "Only a league that has finished" in private(await server.slash(server.admin, "tournament next"))
    for group in ((1, 2, 3, 4), (5, 6, 7, 8)):
        for loser, winner in combinations(group, 2):
            await event.report(winner, loser)
    assert (await event.champion(), await divisions(event)) == ("Player 4", [[4, 3, 2, 1], [8, 7, 6, 5]])
    [ending] = server.said("wins **Club league**")
    assert "▼ Down to division 2: **Player 1**\n▲ Up to division 1: **Player 8**" in ending
    assert "▼ goes down a division" in text(event.message)
    overview, event.id = (await server.slash(server.admin, "tournament next", name="Spring")).response, 2
    assert "has its next season already" in private(await server.slash(server.admin, "tournament next"))
    invitation = server.latest()
    assert all(each.mention in text(invitation) for each in event.members)
    await server.click(server.member("Player 9"), "Join", overview)
    for number in (1, 2, 3, 4, 5, 7, 8):
        assert "joined" in private(await server.click(event.members[number - 1], "I'm staying", invitation))
    await server.click(server.admin, "Start", overview)
    assert await divisions(event) == [[4, 3, 2, 8], [1, 7, 5, 9]]
    assert ("▼" in text(overview), len(server.said("This call is over: **Spring** has started"))) == (False, 1)
    assert "next season has started" in private(await event.report(1, 2, tournament=1))
    assert "standings stay" in text((await event.void(1)).response)
    own = answer(await server.slash(event.members[0], "tournament show"))
    assert "Page 2 of 4" in labels(own), "it opens at the member's own division"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ends": "3d"}, "tournament has no end date"),
        ({"format": "league", "starts": "3d", "ends": "2d"}, "after the start"),
        ({"format": "swiss", "division_size": 4}, "no `division_size`"),
    ],
)
async def test_dates_and_options_that_do_not_fit_are_refused(server, options, cause):
    assert cause in private(await server.slash(server.admin, "tournament create", **options))


async def test_past_the_end_date_an_organiser_is_told_that_a_voided_or_aborted_fixture_scores_nothing(server, event):
    await event.open(4, format="league", ends="1d", clock="relaxed")
    await event.report(4, 1)
    await event.arrange(2, 3)
    await server.wait(DAY)
    for command, match in (("admin void", 1), ("admin abort", 2)):
        assert "scores nothing" in text((await server.slash(server.admin, command, match=match)).response)
    assert (await event.champion(), (await event.stored()).field.wins()) == (None, {})


async def test_an_organiser_awards_a_fixture_that_was_never_started_once(server, event):
    await event.open(4, format="league")
    ruling = {"member": event.members[2], "ruling": "wins the match", "opponent": event.members[0]}
    await server.slash(server.admin, "tournament rule", **ruling)
    assert list((await event.stored()).field.victories()) == [(3, 1)]
    assert "has won that fixture already" in private(await server.slash(server.admin, "tournament rule", **ruling))
