"""One person's DM with the bot."""

import pytest

from bot.chat.messages.words import link
from bot.club import new_matches
from bot.club.servers import preferences
from bot.club.study import puzzles
from bot.coach.coach import Coach
from bot.coach.process.ration import STRANGERS_MINUTES_AN_HOUR
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store.tables import players
from bot.store.tables.study import practice_items
from engine import Position
from engine.color import ByColor, Color
from engine.position import BAR, STARTING_POSITION
from tests.support.chats import dm_with_bot
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator
from tests.support.pairs import Pair

FIRST_EXERCISE = ("Next", "Next", "Next", "13/9", "13/11", "Confirm")


@pytest.fixture
def elsewhere(server):
    """A channel of a second server, and White and Red as its members."""
    guild = server.env.create_guild()
    return guild.create_text_channel("other"), *(guild.add_member(each.user) for each in (server.white, server.red))


async def test_what_needs_no_server_is_offered_and_answers(server, dm, chat):
    install_only = dm_with_bot(server, server.red, user_install_only=True)
    assert dm.offered() == install_only.offered() == chat.offered()
    assert {"learn", "practice", "review", "replay", "position", "stats", "preferences", "help", "forget-me"} < {
        *dm.offered()
    }
    assert not [
        each for each in dm.offered() if each.split()[0] in ("admin", "tournament", "leaderboard", "result", "away")
    ]
    await dm.slash(server.white, "position", id=STARTING_POSITION.id)
    assert "IDs" in labels(dm.latest())
    page = answer(await dm.slash(server.white, "help"))
    await dm.click(server.white, "Commands", page)
    assert "/leaderboard" not in text(dm.latest(server.white))
    assert "only in a server" in private(await dm.forge_click(server.white, f"leaderboard:{server.white.id}:0:1:0"))


@needs_evaluator
@pytest.mark.both_databases
async def test_a_challenge_there_is_to_the_computer_and_one_board_tells_of_both_turns(server):
    dm = dm_with_bot(server, server.white, user_install_only=True)
    server.rolls = {1: (1, 3)}
    await dm.slash(server.white, "challenge")
    start, board = dm.public()
    assert ("unrated" in text(start), "**Computer (intermediate)** played 3-1" in text(board)) == (True, True)
    pair = Pair(server, dm, server.white)
    pair.id = 1
    await pair.turn()
    assert [each.split()[1] for each in text(dm.latest()).splitlines()[:2]] == ["**White**", "**Computer"]
    assert (len(dm.public()), pair.live_boards(), dm.channel_requests) == (3, [dm.latest().id], [])
    assert "already playing" in private(await dm.slash(server.white, "challenge", level="expert"))
    assert "Only you and I" in private(await dm.slash(server.white, "challenge", opponent=server.red))


@needs_evaluator
async def test_many_replies_of_the_computer_fit_one_answer(server):
    dm = dm_with_bot(server, server.white, user_install_only=True)
    pair = await Pair(server, dm, server.white).start()
    shut_out = Position.of({BAR: 1, 6: 14}, {**dict.fromkeys(range(1, 7), 2), 18: 3})
    await pair.arrange(*[(2, 1)] * 60, position=shut_out.flipped(), on_roll=Color.RED, dice=(2, 1))
    assert text(dm.latest()).count("could not move") > 5
    assert not (await pair.record()).is_owed


@needs_evaluator
async def test_while_the_computer_cannot_move_the_match_waits_for_a_press(server, dm):
    pair = await Pair(server, dm, server.white).start()
    await server.restart(coach=Coach.absent())
    await pair.turn()
    told = dm.latest(server.white)
    assert "cannot move yet" in text(told)
    await server.restart()
    await dm.click(server.white, "Show the board", told)
    assert "**White** played 3-1" in text(dm.latest())
    assert pair.live_boards()[-1] == dm.latest().id


@pytest.mark.both_databases
async def test_lessons_are_the_persons_everywhere(server, dm):
    lesson = answer(await dm.slash(server.white, "learn"))
    for label in FIRST_EXERCISE:
        await dm.click(server.white, label, lesson)
    assert "step 5 of" in private(await server.slash(server.white, "learn"))
    assert "step 1 of" in private(await server.slash(server.red, "learn"))


@pytest.mark.both_databases
async def test_a_persons_preferences_hold_where_they_have_set_none(server, dm, elsewhere):
    async def chosen(guild):
        found = await preferences.of(server.bot.club, Member(Server(guild.id), server.white.id, ""))
        return found.home_left, found.high_contrast

    other = elsewhere[0].guild
    await server.slash(server.white, "preferences", home_board="right", game_alerts=True)
    await dm.slash(server.white, "preferences", home_board="left", high_contrast=True)
    assert (await chosen(server.guild), await chosen(other)) == ((False, True), (True, True))
    await server.click(server.white, "Use these everywhere", answer(await server.slash(server.white, "preferences")))
    assert await chosen(other) == (False, True)
    await dm.slash(server.white, "preferences", home_board="left")
    assert await chosen(server.guild) == (True, True)
    assert "wants a game: **off**" in private(await server.slash(elsewhere[1], "preferences", elsewhere[0]))
    assert "in that server" in private(await dm.slash(server.white, "preferences", game_alerts=True))


@pytest.mark.both_databases
async def test_games_there_lists_every_server_and_a_server_lists_only_its_own(server, dm, elsewhere, pair):
    channel, white, red = elsewhere
    await server.start()
    await server.slash(white, "challenge", channel, opponent=red)
    await server.click(red, "Accept", server.latest(channel))
    await pair.start()
    await server.slash(server.third, "challenge", opponent=server.white)
    await server.slash(server.admin, "challenge")
    links = [link(record) for record in (await server.record(), await server.record(channel), await pair.record())]
    listed = private(await dm.slash(server.white, "games"))
    assert [each in listed for each in (*links, "Third", "Admin")] == [True] * 4 + [False]
    assert [each in private(await server.slash(server.white, "games")) for each in links] == [True, False, False]
    assert [each in private(await pair.chat.slash(server.white, "games")) for each in links] == [False, False, True]


async def test_a_long_list_keeps_within_the_follow_ups(server):
    dm = dm_with_bot(server, server.white, user_install_only=True)
    async with server.db.transaction() as tx:
        for number in range(1, 90):
            both = [await players.enrol(tx, Member(Server(number), each, "*" * 32)) for each in (server.white.id, 1)]
            await new_matches.create(
                tx, server.bot.club, ByColor(*both), Terms(), Venue(Server(number), number), thread=False
            )
    result = await dm.slash(server.white, "games")
    shown = sum(text(each).count("Against") for each in (result.response, *result.followups))
    assert f"leaves out {89 - shown} more" in private(result)


@pytest.mark.both_databases
async def test_practice_there_deals_blunders_from_every_server_and_a_server_only_its_own(server, dm, elsewhere):
    channel, white, _ = elsewhere
    await server.restart(coach=Coach.absent())
    blunder = next(each for each in reversed(puzzles.built_in()) if each.choices)
    async with server.db.transaction() as tx:
        player = await players.enrol(tx, Member(Server(server.guild.id), server.white.id, "White"))
        await practice_items.add(tx, server.guild.id, player.id, 77, [blunder], server.clock)
    assert "match 77" not in private(await server.slash(white, "practice", channel))
    card = answer(await dm.slash(server.white, "practice"))
    assert "match 77" in text(card)
    await dm.click(server.white, labels(card)[0], card)
    assert await server.db.value("SELECT answers FROM cards WHERE match_id = 77") == 1


@pytest.mark.both_databases
async def test_their_own_record_and_matches_from_servers_can_be_seen_there_and_nobody_elses(server, dm):
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.third, server.red)
    stats = text(answer(await dm.slash(server.white, "stats")))
    assert f"/{server.guild.id}/{server.channel.id}: 1510 · rank 1" in stats
    assert "beat **Red**" in stats
    assert "only what is yours" in private(await dm.slash(server.white, "stats", member=server.red))
    assert "**Red** 1–0" in text(answer(await dm.slash(server.white, "stats", versus=server.red)))
    assert "Match 1" in private(await dm.slash(server.white, "export"))
    assert "no record" in private(await dm.slash(server.white, "replay", match=2))
    assert [each["value"] for each in await dm.autocomplete(server.white, "review", "match")] == [1]


@needs_evaluator
async def test_a_finished_match_there_is_analysed_for_practice_and_stats(server, dm):
    await server.restart(background_analysis=True)
    pair = await Pair(server, dm, server.white).start()
    await pair.turn()
    await dm.slash(server.white, "resign", what="match")
    assert "**PR:**" in text(answer(await dm.slash(server.white, "stats")))
    assert not await server.db.value("SELECT count(*) FROM notices")


@needs_evaluator
async def test_the_tutor_takes_a_play_back_on_a_board_whose_token_has_died(server, dm):
    pair = await Pair(server, dm, server.white).start(tutor=True)
    await pair.tap("6/3", "3/2")
    await server.wait(3600)
    await dm.click(server.white, "Think again", answer(await pair.tap("Confirm")))
    assert "8/5" in labels(await pair.board())


@needs_evaluator
async def test_a_stranger_who_has_used_their_ration_waits_and_can_still_play_in_a_server(server, dm):
    pair = await Pair(server, dm, server.white).start()
    [lane] = server.bot.club.coach.for_strangers._workers
    lane._ration.charge(server.white.id, 60 * STRANGERS_MINUTES_AN_HOUR)
    assert "which is the limit" in private(await dm.slash(server.white, "hint"))
    await pair.turn()
    assert "which is the limit" in text(dm.latest(server.white))
    await server.slash(server.white, "challenge", level="beginner")
    await server.slash(server.white, "move", play="8/5 6/5")
    assert "Computer" in text(server.latest()).splitlines()[0]
