"""Putting right what was entered, through Discord."""

import pytest

from bot.model.errors import StoreError
from bot.model.tournaments import Stage
from tests.support.club import answer, labels, private, text
from tests.support.event import DAY


async def leaders(server):
    return [
        row[0]
        for row in await server.db.rows(
            "SELECT name FROM standings JOIN players p ON p.id = player_id ORDER BY rating DESC"
        )
    ]


@pytest.mark.both_databases
async def test_a_final_that_is_voided_and_entered_rightly_reopens_and_crowns_the_right_player(server, event):
    await server.slash(server.admin, "admin results", rated=True)
    await event.open(2)
    wrong = (await event.report(2, 1)).response
    assert "will be played again" in text((await event.void(2)).response)
    assert (await event.stored()).stage is Stage.RUNNING
    assert server.said("is open again, and **Player 2** is no longer its champion")
    assert "This result is void." in text(wrong)
    await server.restart()
    assert "It replaces match 2" in text((await event.report(1, 2)).response)
    assert (await event.champion(), await event.live(), await leaders(server)) == (
        "Player 1",
        {},
        ["Player 1", "Player 2"],
    )
    assert server.said(f"After a correction, {event.members[0].mention} wins **Club knockout**")
    assert "match 4 replaces it" in text(wrong)
    assert "Titles" not in text((await server.slash(event.members[1], "stats")).response)


async def test_a_fixture_that_is_entered_again_asks_to_replace_its_result(server, event):
    await event.open(2, length=5)
    await event.report(2, 1, loser_score=3)
    again = await event.report(1, 2, loser_score=3)
    assert private(again).startswith("Their fixture is settled by match 2")
    assert labels(answer(again)) == ["Replace match 2", "It was a 5-point friendly", "Never mind"]
    await server.choose(server.admin, "Replace", again)
    assert await event.champion() == "Player 1"
    assert len(server.said("wins **Club knockout**, in place of **Player 2**")) == 1


async def test_an_earlier_round_says_which_later_matches_it_would_undo_and_asks_again_if_they_change(server, event):
    await event.open(4)
    await event.win(1, 4)
    await event.win(2, 3)
    asked = await event.void(1)
    assert "- Match 3: **Player 1** vs **Player 2**" in private(asked)
    await event.win(1, 2)
    asked = await server.choose(server.admin, "Undo them", asked)
    assert ("- Match 3: **Player 1** beat **Player 2**" in private(asked), await event.champion()) == (True, "Player 1")
    assert "undone: 3" in text(answer(await server.choose(server.admin, "Undo them", asked)))
    assert set(await event.live()) == {(1, 4)}
    assert await leaders(server) == ["Player 2", "Player 3"]
    closings = [text(server.latest(each)) for each in server.channel.threads[:3]]
    assert ["This result is void." in each for each in closings] == [True, False, True]


async def test_an_earlier_round_can_be_voided_for_the_ratings_alone(server, event):
    await event.open(3)
    await event.win(3, 2)
    voided = await server.choose(server.admin, "Keep the bracket", await event.void(1))
    assert ("standings stay" in text(answer(voided)), set(await event.live()), await leaders(server)) == (
        True,
        {(1, 3)},
        [],
    )


@pytest.mark.parametrize(("has_begun", "then"), [(True, {(1, 2), (3, 4)}), (False, {(1, 4), (2, 3)})])
async def test_a_swiss_round_stands_if_anyone_has_played_in_it_and_is_otherwise_drawn_again(
    server, event, has_begun, then
):
    await event.open(4, format="swiss")
    await event.report(1, 3)
    await event.report(2, 4)
    if has_begun:
        await server.type_turn(event.thread((await event.live())[1, 2]))
    assert ("drawn again" in text((await event.void(4)).response)) is not has_begun
    await event.report(4, 2)
    assert (set(await event.live()), (await event.stored()).field.wins()) == (then, {1: 1, 4: 1})


async def test_two_players_correct_their_own_report_but_only_an_organiser_changes_an_ended_league(server, event):
    await event.open(4, format="league", ends="1d")
    first, second, *_ = event.members
    await event.report(2, 1)
    asked = answer(await server.choose(first, "Replace", await event.report(1, 2, by=1)))
    await server.click(second, "Confirm", asked)
    await server.wait(60 * DAY)
    assert await event.champion() == "Player 1"
    asked = answer(await server.choose(second, "Replace", await event.report(2, 1, by=2)))
    assert "Only an organiser" in private(await server.click(first, "Confirm", asked))
    await server.click(server.admin, "Confirm", asked)
    assert await event.champion() == "Player 2"


async def test_an_organiser_who_confirms_a_correction_is_asked_about_later_matches(server, event):
    await event.open(3)
    await event.report(3, 2)
    asked = answer(await server.choose(event.members[1], "Replace", await event.report(2, 3, by=2)))
    await server.choose(server.admin, "Undo them", await server.click(server.admin, "Confirm", asked))
    assert (set(await event.live()), "confirmed by **Admin**" in text(asked)) == ({(1, 2)}, True)


async def test_a_fixture_that_lapsed_can_be_entered_and_an_end_date_that_passed_can_be_put_off(server, event):
    await event.open(4, format="league", ends="1d")
    await server.wait(DAY)
    await server.choose(server.admin, "Replace it", await event.report(3, 1))
    assert await event.champion() == "Player 3"
    await server.slash(server.admin, "tournament extend", ends="1w")
    stored = await event.stored()
    assert (stored.stage, stored.champion, list(stored.opponents_left(3))) == (Stage.RUNNING, None, [2, 4])


@pytest.mark.both_databases
async def test_a_void_is_undone_by_voiding_again_unless_another_result_has_its_place(server, event):
    await event.open(2)
    await event.win(2, 1)
    await event.void(1)
    await server.choose(server.admin, "Restore it", await event.void(1))
    assert (await event.champion(), await event.live(), await leaders(server)) == (
        "Player 2",
        {},
        ["Player 2", "Player 1"],
    )
    assert "void" not in text(server.latest(server.channel.threads[0]))
    assert "it goes to 🔴 **Player 2**" in text(server.latest(server.channel.threads[1]))
    await server.choose(server.admin, "Replace", await event.report(1, 2))
    assert "match 3 has taken its place" in private(await event.void(1))


@pytest.mark.parametrize("has_played", [True, False])
async def test_nobody_wins_a_last_match_whose_players_are_removed_in_turn(server, event, has_played):
    await event.open(4)
    await event.win(1, 4)
    await event.win(2, 3)
    if has_played:
        await server.until_both_have_played(event.thread((await event.live())[1, 2]))
    await event.rule(1, "is removed")
    await event.rule(2, "is removed")
    assert (await event.champion(), (await event.stored()).fixtures[-1].winner) == (None, None)
    assert await server.db.value("SELECT count(*) FROM results WHERE match_id = 3 AND void = 0") == 0
    assert text(server.latest()) == "After a correction, **Club knockout** has no winner."


async def test_a_ruling_for_the_wrong_player_is_overruled(server, event):
    await event.open(2)
    await server.until_both_have_played(server.channel.threads[0])
    await event.rule(1, "wins the match")
    asked = await server.choose(server.admin, "Against Player 1", await event.rule(2, "wins the match"))
    await server.choose(server.admin, "Overrule it", asked)
    assert await event.champion() == "Player 2"


async def test_whoever_was_removed_by_mistake_is_reinstated(server, event):
    await event.open(4, format="round robin")
    await event.win(1, 4)
    await event.rule(1, "is removed")
    await event.rule(1, "is reinstated")
    stored = await event.stored()
    assert (stored.withdrawn, stored.field.wins()) == (set(), {1: 1})
    assert "has not withdrawn" in private(await event.rule(1, "is reinstated"))


async def test_a_correction_gives_no_match_to_someone_who_has_been_forgotten_since(server, event):
    await event.open(2)
    await event.win(1, 2)
    await server.click(event.members[0], "Forget me", (await server.slash(event.members[0], "forget-me")).response)
    assert "a player has withdrawn" in text((await event.void(1)).response)
    assert (await event.champion(), await event.live()) == ("Player 2", {})


async def test_news_that_was_posted_just_before_a_crash_is_not_posted_again(server, event, monkeypatch):
    async def fail(*_):
        raise StoreError("the disk is full")

    await event.open(2)
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.tables.notices.delete", fail)
        await event.win(1, 2)
    await server.restart()
    await server.wait(600)
    assert (len(server.said("wins **Club knockout**")), await server.db.value("SELECT count(*) FROM notices")) == (1, 0)


async def test_a_ruling_on_an_event_that_ended_long_ago_asks_which(server, event):
    await event.open(2)
    await event.win(1, 2)
    await server.wait(2 * DAY)
    assert (private(await event.rule(1, "is removed")), await event.champion()) == ("Which tournament?", "Player 1")
