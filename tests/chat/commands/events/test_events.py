"""What sets the formats apart, through Discord."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.chat.messages.events.tournament import post
from bot.chat.transport import user_text
from bot.chat.transport.outgoing.wording import in_words
from bot.club.tournaments.overviews import Overview
from bot.language.spoken import ENGLISH, every
from bot.model.homes import Server
from bot.model.players import Player, Preferences
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Pairing, Stage, Tournament
from engine.events.field import Fixture
from engine.events.swiss import Swiss
from tests.support.club import answer, labels, private, text
from tests.support.proofreading import PSEUDO, latin_words


async def test_one_slow_match_holds_up_no_other_in_a_round_robin(server, event):
    await event.open(6, format="round robin")
    played = 0
    while others := [pair for pair in await event.live() if pair != (1, 6)]:
        await event.win(*others[0])
        played += 1
    assert played == 6, "every match among the other four"


@pytest.mark.both_databases
async def test_a_swiss_takes_a_latecomer_and_plays_to_its_winner_across_a_restart(server, event):
    await event.open(4, format="swiss", rounds=2, rated=False)
    assert set(await event.live()) == {(1, 3), (2, 4)}
    event.members.append(server.member("Player 5"))
    await server.click(event.members[-1], "Join late", event.message)
    await event.win(1, 3)
    await server.restart()
    await event.win(2, 4)
    assert "already started" in private(await server.forge_click(server.white, "join:1"))
    assert set(await event.live()) == {(1, 2), (3, 4)}
    await event.win(2, 1)
    await event.win(3, 4)
    assert await event.champion() == "Player 2"
    assert "Nobody has finished" in text((await server.slash(server.white, "leaderboard")).response)


async def test_a_voided_swiss_result_redraws_a_round_that_nobody_has_begun(server, event):
    await event.open(4, format="swiss", lives=2)
    first = (await event.live())[1, 3]
    await event.win(1, 3)
    await event.win(2, 4)
    await server.slash(server.admin, "admin void", match=first.id)
    assert set(await event.live()) == {(1, 3)}
    await event.win(3, 1)
    assert set(await event.live()) == {(2, 3), (1, 4)}


async def test_a_longer_final_and_a_consolation_whose_page_can_be_read(server, event):
    await event.open(4, final_length=3, consolation=True)
    await event.win(1, 4)
    await event.win(2, 3)
    assert {pair: each.terms.length for pair, each in (await event.live()).items()} == {(1, 2): 3, (3, 4): 1}
    page = answer(await server.click(server.white, "More (1 page)", event.message))
    assert "Page 2 of 2" in labels(page)
    await server.click(server.white, "Next", page)
    assert "Page 1 of 2" in labels(page)
    await event.win(2, 1)
    await event.win(4, 3)
    assert await event.champion() == "Player 2"


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"lives": 2}, "format has no `lives`"), ({"format": "swiss", "lives": 2, "rounds": 3}, "not both")],
)
async def test_options_that_do_not_fit_the_format_are_refused(server, options, cause):
    assert cause in private(await server.slash(server.admin, "tournament create", **options))


async def test_every_page_of_the_largest_swiss_of_awkward_names_fits_one_message():
    entrants = tuple(Entrant(Player(n, 10**18 + n, f"名{'*' * 28}{n}", Preferences())) for n in range(128))
    signing_up = Tournament(1, "*" * 60, Swiss(), Terms(), Venue(Server(1), 1), 0, False, entrants=entrants)
    pairings = tuple(Pairing(Fixture(1, slot, (slot + 1, slot + 65))) for slot in range(64))
    running = replace(signing_up, stage=Stage.RUNNING, pairings=pairings)
    live = [SimpleNamespace(channel_id=10**18, pause=None)] * 64
    some_gone = replace(running, entrants=tuple(replace(it, withdrawn=it.player.id % 64 < 4) for it in entrants))
    posts = [
        *[await post(Overview(some_gone, live[4:], 0, False), n) for n in (0, 8)],
        await post(Overview(signing_up, [], 0, False)),
        *[await post(Overview(running, live, 0, False), n) for n in (0, 11)],
    ]
    forms = [in_words(each, language) for each in posts for language in every()]
    assert max(len(user_text.shown(each.text + each.footer)) + len(each.post.signature) for each in forms) < 4000
    assert "[f] 名" in user_text.shown(ENGLISH.word(posts[-1].footer))


@pytest.mark.both_databases
async def test_a_tournament_without_a_name_stores_none_and_is_named_for_its_reader(server, event):
    await event.open(2, start=False)
    stored = await event.stored()
    assert await server.db.value("SELECT name FROM tournaments") == ""
    assert (stored.name, latin_words(PSEUDO.word(stored.called))) == ("Club knockout", set())


async def test_a_start_is_read_in_the_servers_zone_and_shown_as_a_timestamp(server, event):
    assert "do not know that time zone" in private(await server.slash(server.admin, "admin timezone", zone="Mars"))
    assert "Asia/Tokyo" in private(await server.slash(server.admin, "admin timezone", zone="tokyo"))
    await event.open(2, start=False, starts="tomorrow 7pm")
    due_at = (await event.stored()).due_at
    assert due_at % 86400 == 10 * 3600
    assert f"<t:{int(due_at)}:f>" in text(event.message)


@pytest.mark.parametrize(("local", "hour"), [(True, 10), (False, 19)])
async def test_the_daily_puzzle_can_follow_the_servers_zone(server, local, hour):
    await server.slash(server.admin, "admin timezone", zone="Asia/Tokyo")
    await server.slash(server.admin, "admin puzzle", hour=19, local=local)
    assert await server.db.value("SELECT puzzle_due_at FROM servers") % 86400 == hour * 3600


async def test_byes_in_a_consolation_are_made_again_after_a_void(server, event):
    await event.open(5, consolation=True)
    first = (await event.live())[4, 5]
    await event.win(4, 5)
    assert "played again" in text(answer(await server.choose(server.admin, "Undo them", await event.void(first.id))))
    await event.win(5, 4)
    assert set(await event.live()) == {(1, 5), (2, 3)}
    assert (await event.stored()).field.by_place()[3, 1].winner == 4


async def test_whoever_withdrew_from_a_swiss_is_told_that_they_cannot_join_late(server, event):
    await event.open(4, format="swiss")
    member = event.members[0]
    await server.click(member, "Withdraw", answer(await server.click(member, "Withdraw…", event.message)))
    assert "cannot join it again" in private(await server.click(member, "Join late", event.message))
