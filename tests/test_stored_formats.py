"""Every released database opens, whole, in this version."""

import gzip
import json

import pytest

from bot.app import create_bot
from bot.club.play import matches
from bot.settings import Settings
from bot.store.schema import migrations
from engine import legal_plays
from engine.actions import Move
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
        record = await matches.load(club.db, await club.db.value("SELECT max(id) FROM matches WHERE rated = 1"))
        while not (state := record.state).is_over:
            play = legal_plays(state.position, state.dice)[0]
            record = await matches.act(club, record, Move(state.on_roll, state.dice, play.steps))
        assert await club.db.value("SELECT stage FROM tournaments WHERE id = 1") == "finished"
    finally:
        await club.db.close()
