"""Nobody types a number, or a whole command again, where a button or a suggestion can do."""

from datetime import UTC, datetime

import pytest

from tests.support.club import answer, labels, private, text
from tests.support.event import Event


async def suggested(server, member, command, option, typed=""):
    found = await member.autocomplete(server.channel, command, option, typed)
    return {each["name"]: each["value"] for each in found}


async def two_events(server):
    for name in ("Spring Cup", "Autumn League"):
        await server.slash(server.admin, "tournament create", name=name)


@pytest.mark.both_databases
async def test_tournaments_are_offered_by_name(server):
    await two_events(server)
    assert await suggested(server, server.white, "tournament show", "number", "spr") == {
        "#1 Spring Cup · open for sign-up": 1
    }
    asked = await server.slash(server.white, "tournament show")
    assert [each.split(" · ")[0] for each in labels(answer(asked))] == [
        "#2 Autumn League",
        "#1 Spring Cup",
        "Never mind",
    ]
    assert "Tournament 1 ·" in private(await server.choose(server.white, "Spring", asked))


async def test_an_answer_is_not_taken_for_the_only_tournament_that_is_left(server):
    await two_events(server)
    asked = await server.slash(server.admin, "tournament start")
    await server.choose(server.admin, "Cancel the", await server.slash(server.admin, "tournament cancel", number=1))
    assert "was cancelled" in private(await server.choose(server.admin, "Spring", asked))


@pytest.mark.parametrize("lapse", ["restart", "an hour"])
async def test_a_question_that_has_lapsed_says_so(server, lapse):
    await two_events(server)
    asked = await server.slash(server.admin, "tournament cancel")
    await (server.restart() if lapse == "restart" else server.wait(3600))
    assert "has lapsed" in private(await server.choose(server.admin, "Spring", asked))


@pytest.mark.both_databases
async def test_matches_are_offered_by_their_players(server):
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.third, server.red)
    await server.start(thread=True)
    assert await suggested(server, server.admin, "admin void", "match", "thi") == {"#2 Third beat Red": 2}
    assert [*(await suggested(server, server.white, "replay", "match")).values()] == [1]
    assert await suggested(server, server.admin, "admin abort", "match") == {"#3 White vs Red": 3}
    assert await suggested(server, server.white, "resume", "match") == {}
    voided = await server.choose(server.admin, "White beat Red", await server.slash(server.admin, "admin void"))
    assert text(answer(voided)).startswith("The result of match 1 (**White** beat **Red**) is void")
    aborted = await server.choose(server.admin, "White vs Red", await server.slash(server.admin, "admin abort"))
    assert private(aborted) == "Match 3 is called off."


async def test_one_of_several_paused_matches_is_picked(server):
    for rival in (server.red, server.third):
        await server.start(red=rival, thread=True)
    for thread in server.channel.threads:
        await server.bot.get_channel(thread.id).delete()
    await server.wait(0)
    assert [*await suggested(server, server.white, "resume", "match")] == ["#2 White vs Third", "#1 White vs Red"]
    await server.choose(server.white, "White vs Third", await server.slash(server.white, "resume"))
    assert (await server.record()).id == 2


async def test_each_unclear_time_of_a_command_is_asked_about_and_the_rest_is_kept(server):
    server.clock = datetime(2027, 1, 14, 9, tzinfo=UTC).timestamp()
    await server.choose(server.admin, "Europe/London", await server.slash(server.admin, "admin timezone", zone="GMT"))
    options = {"format": "league", "name": "Winter", "length": 7, "starts": "20h", "ends": "03/04"}
    asked = await server.slash(server.admin, "tournament create", **options)
    assert labels(answer(asked)) == ["Thu, 14 Jan 2027, 20:00 GMT", "Fri, 15 Jan 2027, 05:00 GMT", "Never mind"]
    await server.choose(server.admin, "3 Apr 2027, 23:59 BST", await server.choose(server.admin, "20:00", asked))
    stored = await Event(server).stored()
    assert (stored.name, stored.terms.length, stored.due_at) == ("Winter", 7, server.clock + 11 * 3600)
    assert stored.ends_at == datetime(2027, 4, 3, 22, 59, 59, tzinfo=UTC).timestamp()
    assert "Join" in labels(server.latest())


@pytest.mark.parametrize(("typed", "is_said"), [("tomorrow 19:00", True), ("19:00 CET", False), ("2h", False)])
async def test_a_time_that_is_read_in_utc_for_want_of_a_zone_says_so(server, typed, is_said):
    assert (
        "`/admin timezone`" in text(answer(await server.slash(server.admin, "tournament create", starts=typed)))
    ) is is_said


@pytest.mark.both_databases
async def test_two_members_of_one_name_are_told_apart_wherever_both_appear(server):
    event, sams = Event(server), [server.member(each, nick="Sam") for each in ("sam_k", "sam.b")]
    await event.open(2, start=False, format="league")
    for member in sams:
        await server.click(member, "Join", event.message)
    await server.click(server.admin, "Start", event.message)
    listed = answer(await server.click(event.members[0], "Play a fixture…", event.message))
    assert labels(listed) == ["Player 2", "Sam (sam_k)", "Sam (sam.b)"]
    await server.click(event.members[0], "Sam (sam_k)", listed)
    assert "3. Sam (sam_k): won 0 of 0. 4. Sam (sam.b)" in event.message.attachments[0].description
    await server.quick_result(*sams)
    table = text((await server.slash(server.white, "leaderboard")).response).replace("\\", "")
    assert ("**Sam (sam_k)**" in table, "**Sam (sam.b)**" in table) == (True, True)


async def test_that_is_said_once_after_a_question(server):
    chosen = await server.choose(
        server.admin, "19:30", await server.slash(server.admin, "tournament create", starts="Friday 7:30")
    )
    assert ["`/admin timezone`" in text(each) for each in chosen.followups] == [False, True]
