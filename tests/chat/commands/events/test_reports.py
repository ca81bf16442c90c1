import pytest

from bot.club.questions import Answers
from bot.club.reporting import reports
from bot.club.reporting.claims import Claim
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Venue
from bot.store.tables.ratings import results
from tests.support.club import answer, button_id, labels, private, text
from tests.support.event import DAY


async def report(server, by, **options):
    return await server.slash(by, "result", **{"winner": server.white, "loser": server.red, **options})


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.both_databases
async def test_a_confirmed_result_counts_as_the_server_allows_is_marked_and_can_be_voided(server, rated):
    await server.slash(server.admin, "admin results", rated=rated)
    asked = (await report(server, server.white, length=7, loser_score=5)).response
    assert (server.pinged(), await results.of_match(server.db, 1)) == ([server.red.id], [])
    assert "waits for your opponent" in private(await server.click(server.white, "Confirm", asked))
    assert "for its two players" in private(await server.click(server.third, "Confirm", asked))
    await server.restart()
    await server.click(server.red, "Confirm", asked)
    assert ("7–5" in text(asked), "1500 →" in text(asked), labels(asked)) == (True, rated, [])
    assert "has been answered" in private(await server.forge_click(server.red, "confirm-result:1"))
    assert "· reported" in text((await server.slash(server.white, "stats")).response)
    assert "played elsewhere" in private(await server.slash(server.white, "export"))
    await server.slash(server.admin, "admin void", match=1)
    assert "Nobody has finished" in text((await server.slash(server.white, "leaderboard")).response)


async def test_an_organiser_confirms_for_others_and_never_their_own(server):
    own = (await report(server, server.admin, winner=server.admin)).response
    assert "waits for your opponent" in private(await server.click(server.admin, "Confirm", own))
    await server.click(server.admin, "Confirm", (await report(server, server.red)).response)
    assert len(await results.of_match(server.db, 1)) == 2


async def test_a_match_that_both_report_or_one_reports_twice_is_recorded_once(server):
    first, second = [(await report(server, server.white)).response for _ in range(2)]
    assert "confirmed by **Red**" in text((await report(server, server.red)).response)
    for number, asked in enumerate((first, second), 1):
        assert ("replaced by another one" in text(asked), labels(asked)) == (True, [])
        assert "has been answered" in private(await server.forge_click(server.red, f"confirm-result:{number}"))
    assert await server.db.value("SELECT count(*) FROM matches") == 1


@pytest.mark.both_databases
async def test_a_replaced_report_confirms_nothing_and_loses_its_buttons_after_an_outage_and_a_restart(server):
    first = (await report(server, server.white)).response
    await server.restart()
    server.fail("PATCH", f"/channels/{server.channel.id}/messages/*", 503)
    second = await server.slash(
        server.white, "result", server.guild.create_text_channel("other"), winner=server.white, loser=server.red
    )
    assert "or replaced" in private(await server.click(server.red, "Confirm", first))
    await server.restart()
    await server.wait(0)
    assert (labels(first), labels(second.response)) == ([], ["Confirm", "Reject"])
    assert await server.db.value("SELECT count(*) FROM reports") == 1


async def test_a_report_that_is_replaced_while_it_is_being_posted_loses_its_buttons(server, monkeypatch):
    asked = reports.asked

    async def after_another(club, *shown):
        white, red = (Member(Server(server.guild.id), each.id, each.name) for each in (server.white, server.red))
        await reports.make(
            club,
            Venue(Server(server.guild.id), server.channel.id),
            white,
            Claim(white, red),
            Answers(),
            is_organiser=False,
        )
        assert await reports.ended(club) == []
        await asked(club, *shown)

    monkeypatch.setattr(reports, "asked", after_another)
    assert labels((await report(server, server.white)).response) == []


@pytest.mark.parametrize("fate", ["rejected", "lapsed", "forgotten"])
async def test_an_unconfirmed_report_leaves_nothing(server, fate):
    asked = (await report(server, server.white)).response
    if fate == "rejected":
        await server.click(server.red, "Reject", asked)
    elif fate == "lapsed":
        await server.wait(7 * DAY)
        assert ("lapsed unanswered" in text(asked), labels(asked)) == (True, [])
    else:
        await server.click(server.red, "Forget me", (await server.slash(server.red, "forget-me")).response)
        await server.wait(0)
    assert labels(asked) == []
    assert await server.tables_holding_the_server() == ["players"]


async def test_claims_that_cannot_be_right_are_refused(server):
    assert "two different" in private(await report(server, server.white, loser=server.white))
    assert "one of its two players" in private(await report(server, server.third))
    assert "fewer points" in private(await report(server, server.white, loser_score=3))
    assert "two people" in private(await report(server, server.white, loser=server.bot_member))


async def test_it_settles_a_fixture_that_is_not_due_yet_unless_it_is_a_friendly(server, event):
    await server.slash(server.admin, "admin results", rated=True)
    await event.open(4, format="round robin", length=5, rated=False)
    assert "rated · a friendly" in text((await event.report(2, 1, friendly=True)).response)
    other_length = await event.report(2, 1, length=3)
    assert "Their fixture in **Club round robin** is a 5-point match" in private(other_length)
    assert "3-point match · rated · a friendly" in text(
        answer(await server.choose(server.admin, "friendly", other_length))
    )
    asked = answer(await server.choose(event.members[0], "another", await event.report(2, 1, by=1)))
    assert "5-point match · unrated · settles their fixture" in text(asked)
    await server.click(event.members[1], "Confirm", asked)
    assert (await event.stored()).field.wins() == {2: 1}
    assert set(await event.live()) == {(1, 4), (2, 3)}


async def test_a_fixture_that_was_played_meanwhile_is_not_settled_twice(server, event):
    await event.open(4)
    asked = (await event.report(4, 1, by=4)).response
    await event.win(1, 4)
    assert "settled or changed meanwhile" in private(await server.click(event.members[0], "Confirm", asked))
    assert await server.db.value("SELECT count(*) FROM results") == 2


async def test_the_match_that_a_report_calls_off_says_who_has_the_fixture(server, event):
    await event.open(4)
    thread = event.thread((await event.live())[1, 4])
    await event.report(4, 1)
    await server.wait(0)
    assert text(server.latest(thread)).partition("it goes to")[2].count("Player 4") == 1


async def test_the_score_is_kept_when_the_second_report_leaves_it_out(server):
    await report(server, server.white, length=7, loser_score=5)
    assert "7–5" in text((await report(server, server.red, length=7)).response)


async def counted(server):
    return await server.db.value("SELECT count(*) FROM results WHERE won = 1 AND void = 0")


async def test_a_result_that_is_sent_twice_is_asked_about_and_may_be_another(server, event):
    await event.open(4, format="league", length=5)
    await server.click(event.members[1], "Confirm", (await event.report(1, 2, by=1, loser_score=3)).response)
    again = await event.report(1, 2, loser_score=3)
    assert private(again).startswith("Already recorded as match 1. Is this another?")
    assert (labels(answer(again)), await counted(server)) == (["Yes, it is another match", "No, it is the same one"], 1)
    button = button_id(answer(again), "Yes, it is another match")
    assert "5-point match · unrated · a friendly" in text(answer(await server.choose(server.admin, "Yes", again)))
    assert "has been answered" in private(await server.forge_click(server.admin, button))
    assert await counted(server) == 2


async def test_a_score_is_corrected_by_reporting_it_again(server):
    await report(server, server.admin, length=5, loser_score=0)
    await server.choose(server.admin, "correct the score", await report(server, server.admin, loser_score=4))
    old, new = map(text, server.public())
    assert ("~~" in old, "match 2 replaces it" in old, "5–4" in new, await counted(server)) == (True, True, True, 1)


@pytest.mark.parametrize("second", [{"winner": 1, "loser": 2, "loser_score": 4}, {"winner": 2, "loser": 1}])
async def test_two_reports_that_differ_are_shown_and_either_can_be_confirmed(server, event, second):
    await event.open(4, format="league", length=5)
    first = (await event.report(1, 2, by=1, loser_score=0)).response
    later = (await event.report(**second, by=2)).response
    assert "your two reports differ.\n**Player 1** reported: **Player 1** beat **Player 2** 5–0." in text(later)
    assert (server.pinged(), await counted(server)) == ([event.members[0].id], 0)
    await server.click(event.members[1], "Confirm", first)
    assert (labels(later), await counted(server)) == ([], 1)
    assert [each.points for each in (await event.stored()).fixtures if each.winner] == [(5, 0)]


async def test_an_organisers_word_takes_the_length_of_the_report_that_waits(server):
    waiting = (await report(server, server.white, length=7)).response
    assert "7-point match" in text((await report(server, server.admin)).response)
    assert (labels(waiting), await counted(server)) == ([], 1)


@pytest.mark.parametrize(("fate", "champion"), [("Confirm", "Player 4"), ("Reject", None), ("lapse", None)])
@pytest.mark.both_databases
async def test_a_league_waits_for_a_report_that_was_made_before_its_end(server, event, fate, champion):
    await event.open(4, format="league", ends="2d")
    assert "6 fixtures left to start by" in text(event.message)
    await server.wait(2 * DAY - 3600)
    asked = (await event.report(4, 1, by=4)).response
    await server.wait(DAY / 2)
    assert "waits for reported results" in text(event.message)
    assert "left to start" not in text(event.message)
    version = (await event.stored()).version
    await (server.wait(7 * DAY) if fate == "lapse" else server.wait(0))
    assert (await event.stored()).version == version, "it is not closed again at each sweep"
    if fate != "lapse":
        await server.click(event.members[0], fate, asked)
    await server.wait(0)
    assert await event.champion() == champion


async def test_an_unrated_fixture_of_a_rated_league_says_why(server, event):
    await event.open(4, format="league")
    assert "`/admin results`" in text((await event.report(1, 2)).response)


async def test_a_friendly_that_waits_is_not_taken_for_their_fixture(server, event):
    await event.open(4, format="league", length=5)
    waiting = (await event.report(1, 2, by=1, friendly=True)).response
    assert "settles their fixture" in text((await event.report(1, 2)).response)
    assert labels(waiting) == ["Confirm", "Reject"]


async def test_a_match_that_is_still_in_progress_long_after_the_end_can_be_reported(server, event):
    await event.open(4, format="league", ends="1d")
    await event.arrange(1, 2)
    await server.slash(event.members[0], "away", days=10)
    await server.wait(9 * DAY)
    await server.click(event.members[0], "Confirm", (await event.report(2, 1, by=2)).response)
    assert await event.champion() == "Player 2"
