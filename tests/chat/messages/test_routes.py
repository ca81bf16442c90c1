"""What the buttons themselves hold. The ids are spelt out, as they are in messages already posted."""

import gzip
import sqlite3
from contextlib import closing

from bot.demo.stage import buttons_of
from bot.store.tables import matches
from engine import legal_plays
from engine.match import Phase
from tests.support.club import running
from tests.support.stored_club import FIXTURES


def ids(message):
    return {each.label: each.custom_id for each in buttons_of(getattr(message, "message", message))}


async def test_a_matchs_buttons_hold_the_released_ids(server):
    server.rolls = {1: (3, 1)}
    offer = (await server.slash(server.white, "challenge", opponent=server.red, length=7, rated=False)).response
    assert ids(offer) == {
        "Accept": "accept-challenge:1",
        "Decline": "decline-challenge:1",
        "Cancel": "cancel-challenge:1",
    }
    await server.click(server.red, "Accept", offer)
    assert {"hint:1:1", "match-ids:1:1", "ask-resign:1", "step:1:1:0:83"} <= set(ids(server.latest()).values())
    await server.forge_click(server.white, "step:1:1:83:61")
    assert ids(server.latest())["Confirm"] == "confirm:1:1:83:61"
    await server.click(server.white, "Confirm")
    assert {"Roll": "roll:1:2", "Double": "double:1:2"}.items() <= ids(server.latest()).items()
    await server.click(server.red, "Double")
    assert {"Take": "take:1:3", "Pass…": "ask-pass:1:3"}.items() <= ids(server.latest()).items()
    assert "pass:1:3" in ids((await server.click(server.white, "Pass…")).response).values()


async def test_a_match_stored_by_a_release_plays_on_from_its_old_buttons(tmp_path):
    async with running(tmp_path / "club.db") as server:
        path = server.database = tmp_path / "released.db"
        path.write_bytes(gzip.decompress((FIXTURES / "format-5.db.gz").read_bytes()))
        with closing(sqlite3.connect(path)) as old, old:
            key, white, red = old.execute("SELECT max(id), white_id, red_id FROM matches WHERE rated = 1").fetchone()
            old.execute("UPDATE players SET user_id = NULL")
            old.executemany(
                "UPDATE players SET user_id = ? WHERE id = ?", [(server.white.id, white), (server.red.id, red)]
            )
            old.execute("UPDATE matches SET channel_id = NULL, deadline = NULL, remind_at = NULL")
            old.execute(
                "UPDATE matches SET guild_id = ?, channel_id = ? WHERE id = ?",
                (server.guild.id, server.channel.id, key),
            )
        await server.restart()
        await server.slash(server.third, "dice")
        before = await matches.get(server.db, key)
        assert before.state.phase is Phase.PLAY
        play = legal_plays(before.state.position, before.state.dice)[0]
        codes = [f"{step.source}{step.die}" for step in play.steps]

        await server.forge_click(server.actor(before), f"confirm:{key}:{before.seq}:{':'.join(codes)}")

        assert (await matches.get(server.db, key)).state.seen_by(before.state.on_roll) == play.result
