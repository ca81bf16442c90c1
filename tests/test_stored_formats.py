"""Every released database opens, whole, in this version."""

import gzip
import json
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.app import create_bot
from bot.chat.messages.study.course import EXERCISES
from bot.club import house_rules, notices
from bot.club.play import matches
from bot.club.servers import preferences
from bot.model.homes import BotDm, Server
from bot.model.notices import News
from bot.model.players import Member, Preferences
from bot.settings import Settings
from bot.store.schema import migrations
from bot.store.tables import people, players
from bot.store.tables.events import tournaments
from engine import legal_plays
from engine.actions import Move
from engine.text import Text
from tests.support.stored_club import FIXTURES, contents


def test_the_present_format_has_a_fixture():
    assert (FIXTURES / f"format-{len(migrations())}.db.gz").exists()


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
async def test_it_holds_what_it_held_and_its_matches_play_on(fixture, tmp_path):
    expected, path = json.loads(fixture.read_text()), tmp_path / "old.db"
    path.write_bytes(gzip.decompress(fixture.with_suffix(".db.gz").read_bytes()))
    club = create_bot(Settings(database=path)).club
    await club.db.open()
    try:
        assert await contents(club, expected["rows"]) == expected
        record = await matches.load(
            club.db, await club.db.value("SELECT max(id) FROM matches WHERE rated = 1 AND seq > 0")
        )
        while not (state := record.state).is_over:
            play = legal_plays(state.position, state.dice)[0]
            record = await matches.act(club, record, Move(state.on_roll, state.dice, play.steps))
        assert await club.db.value("SELECT stage FROM tournaments WHERE id = 1") == "finished"
    finally:
        await club.db.close()


async def test_a_league_that_had_finished_keeps_its_table_and_the_announcement_that_it_was_owed(tmp_path):
    """Its champion's one win was a walkover, which today would be struck from the table."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript("".join(migrations()[:10]) + """
            PRAGMA user_version = 10;
            INSERT INTO players (guild_id, user_id, name) VALUES (1, 1, 'A'), (1, 2, 'B'), (1, 3, 'C'), (1, 4, 'D');
            INSERT INTO tournaments (guild_id, name, format, length, pace, channel_id, stage, due_at, starts_itself,
                champion_id, version, posted_version, failures, retry_at, choices, ends_at)
            VALUES (1, 'Old', 'league', 3, 'daily', 1, 'finished', 0, 0, 3, 2, 1, 0, 0,
                '{"division_size": 6, "promoted": 2, "kept_sizes": []}', 100);
            INSERT INTO entrants (tournament_id, player_id, guild_id, seed, withdrawn)
            SELECT 1, id, 1, id, id = 4 FROM players;
            INSERT INTO fixtures (tournament_id, round, slot, guild_id, first_seed, second_seed, decided, winner_seed)
            VALUES (1, 1, 0, 1, 3, 4, 1, 3), (1, 1, 1, 1, 1, 2, 1, NULL), (1, 2, 0, 1, 1, 3, 1, NULL),
                (1, 2, 1, 1, 2, 4, 1, NULL), (1, 3, 0, 1, 1, 4, 1, NULL), (1, 3, 1, 1, 2, 3, 1, NULL);
        """)  # fmt: skip
    club = create_bot(Settings(database=path)).club
    await club.db.open()
    try:
        league = await tournaments.get(club.db, 1)
        assert league.format.ranking(league.field) == [3, 1, 2, 4]
        assert league.format.next_season(league.field).format.strikes_leavers
        assert (await notices.next_in(club, 1)).news is News.ENDED
    finally:
        await club.db.close()


@asynccontextmanager
async def upgraded(database, old_format, *statements):
    """A club whose database was written by those statements, in that format."""
    club, released = create_bot(Settings(database=database)).club, migrations()[:old_format]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.store.schema.migrations", lambda: released)
        await club.db.open()
        async with club.db.transaction() as tx:
            for each in statements:
                await tx.execute(each)
        await club.db.close()
    await club.db.open()
    try:
        yield club
    finally:
        await club.db.close()


async def test_lessons_and_preferences_from_every_server_become_the_persons_and_none_is_lost(database):
    """User 1 has chosen one thing in server 1, another in server 2, and nothing in server 3."""
    async with upgraded(
        database,
        10,
        """
                INSERT INTO players (guild_id, user_id, name, high_contrast, pings, game_alerts, solved_exercises)
                VALUES (1, 1, 'A', 1, 1, 1, 3), (2, 1, 'A', 0, 0, 0, 1048578), (3, 1, 'A', 0, 1, 0, 0),
                    (1, 2, 'B', 0, 1, 0, 2097151), (1, 3, 'C', 0, 1, 0, 0)""",
    ) as club:
        assert [
            await preferences.of(club, Member(home, 1, "A")) for home in (*map(Server, (1, 2, 3)), BotDm.at(9))
        ] == [
            Preferences(high_contrast=True, game_alerts=True),
            Preferences(pings=False),
            *[Preferences(high_contrast=True, pings=False)] * 2,
        ]
        solved = [await people.solved_exercises(club.db, user_id) for user_id in (1, 2, 3)]
        assert (solved[0], len(solved[1]), solved[2]) == (
            {"two-checkers", "one-checker-two-dice", "opening-5-2"},
            21,
            set(),
        )
        assert solved[1] <= {exercise.name for exercise in EXERCISES}


async def test_a_server_that_already_uses_the_bot_stays_in_english(database):
    async with upgraded(
        database,
        10,
        "INSERT INTO players (guild_id, user_id, name) VALUES (1, 1, 'A'), (1, 2, 'B'), (2, 1, 'A')",
        "INSERT INTO servers (guild_id, always_threads) VALUES (2, 1), (3, 1)",
        "INSERT INTO leaderboards VALUES (5, 1, 1, 1, 0, 0, 0)",
    ) as club:
        rules = [await house_rules.of_server(club, each) for each in (1, 2, 3, 4, 5)]
        assert [(each.language, each.always_threads) for each in rules] == [
            ("en", False),
            ("en", True),
            ("en", True),
            (None, False),
            ("en", False),
        ]


async def test_the_words_that_were_stored_as_names_go_and_the_players_are_called_as_before(database):
    async with upgraded(
        database,
        14,
        """
                INSERT INTO players (home_id, user_id, name, level, is_guest, linked_to)
                VALUES (1, 1, 'Former member', NULL, 0, NULL), (1, NULL, 'Former member', NULL, 0, NULL),
                    (1, NULL, 'Computer (expert)', 'expert', 0, NULL), (1, NULL, 'Guest', NULL, 1, NULL),
                    (1, NULL, 'Linked', NULL, 0, 1)""",
    ) as club:
        stored = await club.db.rows("SELECT id, name FROM players ORDER BY id")
        assert [name for _, name in stored] == ["Former member", "", "", "Guest", "Linked"]
        read = [await players.get(club.db, key) for key, _ in stored]
        names = ["Former member", "Former member", "Computer (expert)", "Guest", "Linked"]
        assert [each.name for each in read] == [str(each.called) for each in read] == names
        assert [isinstance(each.called, Text) for each in read] == [False, True, True, False, False]
