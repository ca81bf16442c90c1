"""`/review file:` with each format, and what is kept of an upload."""

import pytest

from bot.chat.messages.study import review as summaries
from bot.club.limits import HEAVY_COMMANDS_A_MINUTE
from bot.club.study import uploads as study
from bot.coach.coach import Coach
from bot.render.chart import draw_chances
from bot.store.tables.study import uploads
from engine.formats.limits import MAX_BYTES
from engine.formats.mat import read_match
from engine.formats.positions.ids import Setup, write_xgid
from tests.engine.formats.saved.writers import as_bgf, as_xg, misread, sample
from tests.support.club import answer, labels, private, text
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
    home_id, player_id, expires_at = await server.db.row("SELECT home_id, player_id, expires_at FROM uploads")
    async with server.db.transaction() as tx:
        raw_id = await uploads.keep(tx, home_id, player_id, content, expires_at)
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


async def test_the_lock_follows_a_rated_match_while_a_file_is_open(server):
    page = await review(server, MAT)
    await server.start((3, 1), (6, 1), (5, 2))
    await server.slash(server.white, "move", play="24/23 6/3")
    await server.slash(server.red, "move", play="13/7 8/7")
    await server.click(server.white, "Step through", page)
    assert "turn 1 of 2" in text(page)
    await server.slash(server.white, "resign", what="match")
    await server.click(server.white, "▶", page)
    assert "turn 2 of 4" in text(page)


async def test_buttons_do_not_read_or_grade_a_file_again_until_others_have_taken_its_place(server, monkeypatch):
    page, calls = await review(server, MAT), []
    for name in ("check", "review_file"):
        real = getattr(study, name)
        monkeypatch.setattr(study, name, lambda *given, real=real, **more: calls.append(real) or real(*given, **more))
    for label in ("Step through", "▶", "More", "Summary"):
        await server.click(server.white, label, page)
    assert not calls
    monkeypatch.setattr(study, "MAX_TURNS", 5)
    await review(server, MAT.replace(b"Left", b"Other"))
    calls.clear()
    await server.click(server.white, "Worst mistakes", page)
    assert (len(calls), "Mistake 1 of" in text(page)) == (2, True)


async def test_drawing_the_summary_again_is_throttled(server):
    page = await review(server, MAT)
    for label in ("Step through", "More"):
        await server.click(server.white, label, page)
    for _ in range(HEAVY_COMMANDS_A_MINUTE - 1):
        await server.slash(server.white, "position", id="nonsense")
    assert "in a minute" in private(await server.click(server.white, "Summary", page))


async def test_a_long_matchs_chart_is_thinned_but_keeps_its_end_and_its_blunders(server, monkeypatch):
    charts = []
    monkeypatch.setattr(summaries, "draw_chances", lambda *chart: charts.append(chart) or draw_chances(*chart))
    await review(server, MAT)
    monkeypatch.setattr(summaries, "_MOST_CHART_POINTS", 2)
    await review(server, MAT)
    (_, whole, blunders, *_), (_, thinned, dots, *_) = charts
    assert (len(whole), thinned) == (5, [whole[0], whole[3], whole[4]])
    assert {each.by for each in dots} == {each.by for each in blunders} != set()


async def test_a_file_of_one_position_is_shown_as_its_id_is_even_with_the_coach_off(server):
    await server.restart(coach=Coach.absent())
    shown = await review(server, misread("position-roll.xgp"))
    drawn = answer(await server.slash(server.white, "position", id="mGfwATCwZ/ABMA:cAmnAAAAAAAE"))
    assert (text(shown), labels(shown)) == (text(drawn), labels(drawn))
    assert "to play **6-1**" in text(shown)
    assert not await server.db.row("SELECT id FROM uploads")


async def test_a_file_of_one_position_is_analysed_unless_that_is_locked(server):
    shown = await review(server, misread("position-as-text.txt"))
    assert "8/5 6/5" in private(await server.click(server.white, "Best play", shown))
    await server.start((3, 1), (6, 1), (5, 2))
    await server.until_both_have_played()
    shown = await review(server, write_xgid(Setup.of(await server.state())).encode())
    assert "in play in a rated match" in private(await server.click(server.white, "Best play", shown))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sample("xg")[:-500], "cut short"),
        (sample("sgf").ljust(MAX_BYTES + 1), "over 8 MB"),
        (MAT + b" Game 2\n" + b"1) 66:    66:\n" * (study.MAX_TURNS // 2), "over 4,000 turns"),
        (misread("gnubg-export-match-text.txt"), "GNU Backgammon's analysis text"),
    ],
    ids=["truncated", "large", "long", "analysis"],
)
async def test_a_refusal_gives_its_cause_and_keeps_nothing(server, content, cause):
    assert cause in private(await server.slash(server.white, "review", file=("match.xg", content)))
    assert not await server.db.row("SELECT id FROM uploads")
