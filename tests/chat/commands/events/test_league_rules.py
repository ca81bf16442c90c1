"""A league's own rules, its divisions, and an organiser's say in who plays."""

from itertools import combinations

import pytest

from bot.model.tournaments import Stage
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator
from tests.support.event import DAY
from tests.support.records import exported, pick, rows


async def league(event, size, *choices, **options):
    server = event.server
    await event.open(size, start=False, format="league", **options)
    panel = answer(await server.click(server.admin, "Settings", event.message))
    await server.click(server.admin, "Matches and points…", panel)
    for label in choices:
        await pick(server.admin, panel, label)
    await server.click(server.admin, "Start", event.message)


async def divisions(event):
    stored = await event.stored()
    return [
        sorted(int(stored.player(each).name[-1]) for each in group) for group in stored.format.divisions(stored.field)
    ]


async def points(server):
    lines = rows((await exported(server))[0]["tournament-tables.csv"])
    return {int(each["player"][-1]): int(each["points"]) for each in lines}


async def test_two_meetings_are_played_or_reported_one_by_one_and_a_played_loss_scores(server, event):
    await league(event, 4, "2 matches", "3 points for a win", "1 point for a played loss")
    assert "12 fixtures left" in text(event.message)
    assert "3 for a win, and 1 for a played loss" in text(event.message)
    for _ in range(2):
        await event.arrange(1, 2)
        await event.win(1, 2)
    assert "no such fixture" in private(
        await server.slash(event.members[0], "tournament play", opponent=event.members[1])
    )
    first = (await event.report(3, 4, by=3)).response
    asked = await event.report(4, 3, by=3)
    assert labels(answer(asked))[:2] == ["1. The reported one in Club league", "2. Their fixture in Club league"]
    second = answer(await server.choose(event.members[2], "2. Their", asked))
    for report in (second, first):
        await server.click(event.members[3], "Confirm", report)
    await server.choose(server.admin, "Round 2", await event.rule(1, "wins the match", opponent=event.members[2]))
    assert await points(server) == {1: 9, 2: 2, 3: 4, 4: 4}
    await event.void(1)
    assert (await points(server))[1] == 6
    await server.choose(server.admin, "Restore", await event.void(1))
    assert (await points(server))[1] == 9


@needs_evaluator
@pytest.mark.both_databases
@pytest.mark.parametrize("is_late", [False, True])
async def test_the_table_waits_for_the_analysis_and_then_the_lower_pr_can_decide_the_title(server, event, is_late):
    await league(event, 4, "A further point")
    for winner, loser in ((1, 3), (2, 3), (4, 1), (2, 4), (3, 4)):
        await event.report(winner, loser)
    server.rolls = {1: (3, 1), 2: (6, 1)}
    await event.arrange(1, 2)
    [record] = (await event.live()).values()
    thread = event.thread(record)
    await server.slash(event.members[0], "move", thread, play="6/2")
    await server.slash(event.members[1], "move", thread, play="13/7 8/7")
    await server.slash(event.members[1], "resign", thread, what="match")
    async with server.db.transaction() as tx:  # As if it had been played out.
        await tx.execute("UPDATE results SET early = 0")
    await server.wait(0)
    assert (await event.stored()).stage is Stage.RUNNING
    assert f"The table waits for the analysis of match {record.id}" in text(event.message)
    assert "PR" not in text(server.latest(thread))
    if is_late:
        await server.wait(DAY)
        assert await event.champion() == "Player 1"

    await server.restart(background_analysis=True)
    await server.wait(0)

    assert await points(server) == {1: 2, 2: 3, 3: 1, 4: 1}
    assert await event.champion() == "Player 2"
    assert "waits" not in text(event.message)
    assert "🔴 PR 0.0, luck" in text(server.latest(thread))


async def test_seeding_takes_last_seasons_rating_for_someone_who_has_none_yet(server, event):
    await server.slash(server.admin, "admin results", rated=True)
    await event.open(8, start=False, format="league", division_size=4)
    for novice in range(1, 5):
        await event.report(novice + 4, novice)
    await server.click(server.admin, "Start season 2", (await server.slash(server.admin, "admin season")).response)
    asked = await server.slash(server.admin, "admin ratings", start=1800)
    await server.choose(server.admin, "Change it", asked)
    await event.report(1, 8, length=25)
    await server.click(server.admin, "Start", event.message)
    assert await divisions(event) == [[1, 5, 6, 7], [2, 3, 4, 8]]


@pytest.mark.both_databases
async def test_an_organiser_enters_and_moves_players_and_adds_a_latecomer_to_a_division(server, event):
    admin = server.admin
    await event.open(6, start=False, format="league", division_size=4)
    event.members += [server.member(f"Player {each}") for each in (7, 8)]
    await event.rule(7, "is entered")
    assert "already" in private(await event.rule(7, "is entered"))
    assert "for organisers" in private(await server.click(server.white, "Players…", event.message))
    panel = answer(await server.click(admin, "Players…", event.message))
    await pick(admin, panel, "Player 7", "Move")
    assert "**Division 2 (2):** Player 5, Player 6" in text(panel)
    assert "A division needs 3" in private(await server.click(admin, "Start", event.message))
    await event.rule(1, "moves to another division")
    await server.click(admin, "Start", event.message)
    assert await divisions(event) == [[2, 3, 4, 7], [1, 5, 6]]
    await event.report(5, 1)

    asked = await event.rule(8, "is entered")

    assert labels(answer(asked)) == ["Division 2 (3 players)", "Division 1 (4 players)", "Never mind"]
    await server.choose(admin, "Division 2", asked)
    assert await divisions(event) == [[2, 3, 4, 7], [1, 5, 6, 8]]
    assert "11 fixtures left" in text(event.message)
    await event.arrange(8, 1)
    assert list(await event.live()) == [(1, 8)]
    assert "already started" in private(await event.rule(1, "moves to another division"))


async def test_a_set_start_goes_ahead_although_a_move_has_left_a_division_too_small(server, event):
    await event.open(6, start=False, format="league", division_size=4, starts="2h")
    await event.rule(6, "moves to another division")
    await server.wait(7200)
    assert await divisions(event) == [[1, 2, 3], [4, 5, 6]]


async def test_when_a_division_must_shrink_those_who_stayed_in_it_go_down_and_the_promoted_go_up(server, event):
    await league(event, 8, division_size=4, promoted=1)
    for winner, loser in (pair for group in (range(1, 5), range(5, 9)) for pair in combinations(group, 2)):
        await event.report(winner, loser)
    event.id, event.message = 2, (await server.slash(server.admin, "tournament next")).response
    await pick(server.admin, answer(await server.click(server.admin, "Settings", event.message)), "Divisions of 5")
    for member in event.members[:6]:
        await server.click(member, "Join", event.message)
    await server.click(server.admin, "Start", event.message)
    assert await divisions(event) == [[1, 2, 5], [3, 4, 6]]


async def test_a_latecomer_changes_nothing_about_someone_who_has_withdrawn(server, event):
    await league(event, 5)
    for loser in (1, 2):
        await event.report(5, loser)
    await event.rule(5, "is removed")
    before = await points(server)
    event.members.append(server.member("Player 6"))
    await event.rule(6, "is entered")
    assert await points(server) == {**before, 6: 0}
    assert before[5] == 2


async def test_a_report_asks_before_it_calls_off_one_of_two_meetings(server, event):
    await league(event, 4, "2 matches")
    await event.arrange(1, 2)
    await server.choose(server.admin, "2. Their fixture", await event.report(1, 2))
    assert (list(await event.live()), (await points(server))[1]) == ([(1, 2)], 1)
