"""`/review file:` with each format, and what is kept of an upload."""

import pytest

from bot.store.tables.study import uploads
from engine.formats.limits import MAX_BYTES
from engine.formats.mat import read_match
from tests.engine.formats.saved.writers import as_bgf, as_xg, sample
from tests.support.club import answer, private, text
from tests.support.coach import needs_evaluator

pytestmark = needs_evaluator

ROWS = """  1) 31: 24/23 6/3               61: 13/7 8/7
  2) 52: 13/8 13/11               Doubles => 2
  3)  Drops                       Wins 1 point
"""
MAT = f"3 point match\n Game 1\n Left : 0      Right : 0\n{ROWS}".encode()
SGF = (
    b"(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Left]PB[Right]RU[Crawford]RE[B+1]"
    b";W[31xwfc];B[61lrqr];W[52mhmk];B[double];W[drop])"
)
TRANSCRIPT = read_match(MAT).transcript


async def review(server, content):
    return answer(await server.slash(server.white, "review", file=("match.dat", content)))


async def stored(server):
    upload_id, player_id = await server.db.row("SELECT id, player_id FROM uploads ORDER BY id DESC")
    return await uploads.get(server.db, upload_id, player_id)


async def store_as_released(server, content):
    """Put the file itself in the place of the latest upload, beside its findings."""
    upload = await stored(server)
    guild_id, player_id, expires_at = await server.db.row("SELECT guild_id, player_id, expires_at FROM uploads")
    async with server.db.transaction() as tx:
        raw_id = await uploads.keep(tx, guild_id, player_id, content, expires_at)
        await tx.execute("UPDATE uploads SET content = (SELECT content FROM uploads WHERE id = ?)", raw_id)
        await tx.execute("DELETE FROM uploads WHERE id = ?", raw_id)
    return upload.findings


@pytest.mark.parametrize("content", [as_xg(TRANSCRIPT), as_bgf(TRANSCRIPT), SGF], ids=["xg", "bgf", "sgf"])
async def test_each_format_gets_the_review_of_its_text(server, content):
    assert text(await review(server, content)) == text(await review(server, MAT))


async def test_a_gam_is_reviewed_as_money_play(server):
    assert "read as money play" in text(await review(server, f" Left      Right\n{ROWS}".encode()))


async def test_a_note_names_the_game_and_the_turn(server):
    assert "Game 1, turn 3: an illegal play" in text(await review(server, SGF.replace(b"52mhmk", b"52mimk")))


async def test_a_large_file_is_kept_without_its_analysis_and_pages_after_a_restart(server):
    summary = await review(server, SGF.replace(b";B[double]", b"A[" + b"0.5 " * 500_000 + b"];B[double]"))
    assert len((await stored(server)).content) < 1000
    await server.restart()
    await server.click(server.white, "Worst mistakes", summary)
    assert "Mistake 1 of" in text(summary)


async def test_an_upload_that_a_release_stored_opens_with_its_findings(server, monkeypatch):
    summary = await review(server, MAT)
    await store_as_released(server, MAT)
    monkeypatch.delattr("bot.coach.coach.Coach.analyse")
    await server.click(server.white, "Worst mistakes", summary)
    assert "Mistake 1 of" in text(summary)


async def test_findings_are_made_again_if_a_stored_file_has_gained_turns(server):
    summary = await review(server, MAT)
    skipped_before = b" Game 1\n Left : 0      Right : 0\n  1) Left : 0      42: 8/4 6/4\n   Wins 1 point\n Game 2\n"
    findings = await store_as_released(server, MAT.replace(b" Game 1\n", skipped_before))
    await server.click(server.white, "Worst mistakes", summary)
    assert (await stored(server)).findings[1:] == findings


async def test_a_turn_that_is_in_play_in_a_rated_match_is_left_out(server):
    assert "left out" not in text(await review(server, MAT))
    await server.start((3, 1), (6, 1), (5, 2))
    await server.slash(server.white, "move", play="24/23 6/3")
    await server.slash(server.red, "move", play="13/7 8/7")
    assert "Part of game 1 is left out" in text(await review(server, MAT))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(sample("xg")[:-500], "cut short"), (sample("sgf").ljust(MAX_BYTES + 1), "over 8 MB")],
    ids=["truncated", "large"],
)
async def test_a_refusal_gives_its_cause_and_keeps_nothing(server, content, cause):
    assert cause in private(await server.slash(server.white, "review", file=("match.xg", content)))
    assert not await server.db.row("SELECT id FROM uploads")
