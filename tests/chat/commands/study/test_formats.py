import re

import pytest

from bot.store.tables.ratings import standings
from engine.color import Color
from engine.formats.mat import read_match
from engine.formats.positions.ids import Setup, read_id, write_gnubg_id, write_xgid
from engine.formats.proof import verify
from engine.position import Position
from engine.stakes import Stakes
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
LEVEL_RACE = Position.of({6: 5, 5: 5, 4: 5}, {6: 5, 5: 5, 4: 5})
FINISHED = b"""3 point match

 Game 1
 Left : 0                        @Right : 0
  1) 31: 24/23 6/3               61: 13/7 8/7
  2) 52: 13/9 13/11               Doubles => 2
  3)  Drops                       Wins 1 point
"""
UNFINISHED = b"""
 Game 2
 Left : 0                        @Right : 1
  1) 42: 24/22 6/2               65: 24/13
"""


async def short_match(server, **terms):
    await server.start((3, 1), (6, 6), (5, 2), **terms)
    await server.slash(server.white, "move", play="24/23 6/3")
    await server.slash(server.red, "move", play="24/18(2) 13/7(2)")
    await server.slash(server.white, "resign", what="match")


async def test_an_export_verifies_against_the_start_message(server):
    server.use_real_dice()
    await server.start(length=3)
    commitment = re.search(r"`(\w{64})`", text(server.public()[1]))[1]
    for _ in range(6):
        await server.type_turn()
    for command in ("export", "replay"):
        assert "still in progress" in private(await server.slash(server.white, command, match=1))
    assert "still in progress" in private(await server.forge_click(server.white, "verify:1"))
    await server.slash(server.white, "resign", what="match")

    [file] = answer(await server.click(server.third, "Export")).attachments
    exported = read_match(await file.read())
    assert (file.filename, exported.names.both) == ("match-1.mat", ("White", "Red"))
    assert verify(exported, commitment).problem is None
    proof = private(await server.click(server.third, "Verify dice"))
    assert "check out" in proof
    assert commitment in proof


async def test_verify_dice_names_a_roll_that_the_seed_did_not_give(server):
    await short_match(server)
    server.rolls[2] = (2, 1)
    assert "roll 2 (game 1) should be 2-1, not 6-6" in private(await server.click(server.white, "Verify dice"))


async def test_another_server_cannot_open_a_match(server):
    await short_match(server)
    other = server.env.create_guild("Other")
    visitor, channel = other.add_member(server.white.user), other.create_text_channel("play")
    for command in ("export", "replay", "review"):
        assert "no record" in private(await server.slash(visitor, command, channel, match=1))


async def test_replay_steps_through_the_turns_with_their_ids(server):
    await short_match(server)
    page = answer(await server.slash(server.third, "replay"))
    assert "turn 1 of 3" in text(page)
    await server.click(server.third, "▶", page)
    assert "played 6-6: `24/18(2) 13/7(2)`" in text(page)
    await server.click(server.third, "More", page)
    assert ":-1:66:0:0:0:1:" in private(await server.click(server.third, "IDs", page))
    await server.click(server.third, "Game ⏭", page)
    assert "**White** resigned the match" in text(page)


@needs_evaluator
async def test_replay_has_the_coachs_remarks_once_they_exist(server):
    await short_match(server)
    assert "Best was" not in private(await server.slash(server.third, "replay"))
    await server.slash(server.third, "review")
    assert "Best was `8/5 6/5`" in private(await server.slash(server.third, "replay"))


async def test_ids_are_a_tap_away_except_during_a_rated_match(server):
    await server.start(length=7, rated=False)
    assert OPENING_31 in private(await server.click(server.third, "IDs"))
    await server.slash(server.white, "resign")
    await server.start()
    assert "IDs" not in labels(server.latest())
    assert "rated match" in private(await server.forge_click(server.white, "match-ids:2:1"))


@pytest.mark.both_databases
async def test_dice_compares_rolls_with_chance(server):
    await short_match(server)
    report = text((await server.slash(server.white, "dice", member=server.red)).response)
    assert "**Red**: 1 roll\n- Doubles: **1** (100.0%)" in report
    assert "**This server**: 2 rolls\n- Doubles: **1** (50.0%)" in report
    assert "Faces 1 to 6: 0, 1, 0, 0, 1, 2" in report
    assert "**15.50**; chance predicts 8.17" in report


@needs_evaluator
@pytest.mark.parametrize(
    ("position_id", "button", "best"),
    [
        (OPENING_31, "Best play", "**1.** `8/5 6/5`"),
        (write_gnubg_id(Setup(LEVEL_RACE, Color.RED, Stakes(0))), "Cube action", "No double, take"),
        (write_xgid(Setup(LEVEL_RACE, Color.RED, Stakes(7), doubled=True)), "Cube action", "### Take"),
        (write_xgid(Setup(LEVEL_RACE, Color.WHITE, Stakes(1))), "Cube action", "### Roll"),
    ],
)
async def test_position_draws_an_id_and_offers_the_best_action(server, position_id, button, best):
    drawn = (await server.slash(server.white, "position", id=position_id)).response
    assert drawn.attachments
    assert best in private(await server.click(server.red, button, drawn))
    assert read_id(private(await server.click(server.red, "IDs", drawn))) == read_id(position_id)


async def test_an_impossible_position_is_refused_with_the_reason(server):
    refusal = private(await server.slash(server.white, "position", id=OPENING_31.replace("E-C", "O-C")))
    assert "checkers" in refusal


@needs_evaluator
async def test_a_live_rated_position_is_refused_to_anyone_and_all_else_is_allowed(server):
    await server.start((3, 1), (6, 1), (5, 2))
    opening = (await server.slash(server.white, "position", id=OPENING_31)).response
    assert "8/5 6/5" in private(await server.click(server.white, "Best play", opening))
    await server.until_both_have_played()
    live = (await server.slash(server.third, "position", id=write_gnubg_id(Setup.of(await server.state())))).response
    for member in (server.white, server.red, server.third):
        refusal = private(await server.click(member, "Best play", live))
        assert refusal.startswith("That position is in play in a rated match")
        assert not any(each.isdigit() for each in refusal)
    reviewed = await server.slash(server.white, "review", file=("m.mat", FINISHED + UNFINISHED))
    assert "Errors: 3 in" in private(reviewed)


@needs_evaluator
@pytest.mark.both_databases
async def test_a_file_gets_the_same_review_with_its_notes_and_survives_a_restart(server):
    summary = answer(await server.slash(server.white, "review", file=("m.txt", FINISHED)))
    assert "**@\u200bRight** · **PR" in text(summary)
    assert "Line 6:" in text(summary)
    await server.restart()
    await server.click(server.white, "Worst mistakes", summary)
    assert "Mistake 1 of" in text(summary)
    assert not await standings.page(server.db, standings.Season(server.guild.id), standings.Order.RATING, 0, 10)
    await server.click(server.white, "More", summary)
    await server.wait(7 * 86400)
    assert "no longer have that file" in private(await server.click(server.white, "Summary", summary))


@needs_evaluator
@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"\x89PNG\r\n\x1a\n" + bytes(99), "as text"), (bytes(2**20 + 1), "1 MB")],
    ids=["picture", "large"],
)
async def test_other_files_are_refused_with_what_to_do(server, content, reason):
    assert reason in private(await server.slash(server.white, "review", file=("m.mat", content)))
