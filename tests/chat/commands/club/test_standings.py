import re
from dataclasses import replace

import pytest

from bot.club.standings import skill
from bot.model.standings import Season
from bot.store.tables.ratings import results
from engine import Position
from tests.support.club import private, text
from tests.support.coach import needs_evaluator


async def table(server, **options):
    return text((await server.slash(server.admin, "leaderboard", **options)).response)


async def names(server, **options):
    return re.findall(r"` \*\*(\w+)\*\*", await table(server, **options))


async def grade(server, match_id, decisions, *lost):
    """Give a match's winner and loser these losses, as the coach would."""
    async with server.db.transaction() as tx:
        for result, equity in zip(await results.of_match(tx, match_id), lost, strict=True):
            await results.set_performance(tx, replace(result, decisions=decisions, equity_lost=equity, luck=0.5))
            await skill.refresh(tx, Season(result.home_id), result.player_id)


@pytest.mark.both_databases
async def test_three_orders_and_the_number_of_opponents(server):
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.white, server.red)
    await server.quick_result(server.third, server.red, length=25)
    assert await names(server) == ["Third", "White", "Red"]
    assert await names(server, by="wins") == ["White", "Third", "Red"]
    assert re.findall(r"👥(\d)", await table(server)) == ["1", "1", "2"]

    await grade(server, 1, 60, 1.2, 0.3)
    assert "Nobody has a skill ranking" in await table(server, by="skill")
    await grade(server, 2, 40, 0.8, 0.5)
    assert re.findall(r"(\w+)\*\* · PR ([\d.]+)", await table(server, by="skill")) == [
        ("Red", "4.0"),
        ("White", "10.0"),
    ]
    await server.slash(server.admin, "admin void", match=2)
    assert await names(server, by="skill") == []


async def test_a_new_season_starts_afresh_and_keeps_the_old_one(server):
    await server.quick_result(server.white, server.red)
    question = (await server.slash(server.admin, "admin season")).response
    assert "Manage Server" in private(await server.forge_click(server.white, "season:2"))
    await server.click(server.admin, "Start season 2", question)
    assert "already begun" in private(await server.forge_click(server.admin, "season:2"))
    await server.restart()
    await server.quick_result(server.red, server.third)
    assert "**Red** · 1510? · 1 W 0 L" in await table(server)
    assert await names(server, season=1) == ["White", "Red"]
    assert "no season 3" in await table(server, season=3)
    await server.slash(server.admin, "admin void", match=1)
    assert (await names(server, season=1), await names(server)) == ([], ["Red", "Third"])


async def test_stats(server):
    assert "not finished a match" in private(await server.slash(server.white, "stats"))
    await server.quick_result(server.red, server.white)
    await server.quick_result(server.white, server.third)
    await server.start(length=2)
    await server.arrange(position=Position.of({1: 1, 2: 1}, {6: 15}), dice=(2, 1))
    await server.slash(server.white, "move", play="2/off 1/off")
    await grade(server, 3, 50, 0.6, 1.0)
    card = (await server.slash(server.third, "stats", member=server.white)).response
    for fact in (
        "rank 1 · 2–1 in season 1",
        "**Rated, all seasons:** 2–1 · 1 gammon won",
        "won the last 2 · best 2 wins",
        "**PR:** 6.0 over 1 recent match",
        "**Luck:** +0.50 in equity",
        "**Head to head:** **Red** 1–1, **Third** 1–0",
        f"[Match 3]({server.public()[-2].jump_url}): beat **Red**",
    ):
        assert fact in text(card)
    assert card.attachments[0].description.startswith("Rating from 1500 to 15")
    versus = text((await server.slash(server.white, "stats", versus=server.red)).response)
    assert "**Head to head:** **Red** 1–1\n" in versus
    assert "Third" not in versus.partition("Head to head")[2]


@needs_evaluator
async def test_the_coach_fills_in_pr_and_the_computer_has_its_own_record(server):
    await server.restart(background_analysis=True)
    server.rolls = {1: (3, 1)}
    await server.slash(server.white, "challenge", level="casual")
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.slash(server.white, "resign", what="match")
    card = text((await server.slash(server.white, "stats")).response)
    assert "**Against the computer:** casual 0–1" in card
    assert "**PR:** 0.0" in card
    assert "Rated, all" not in card
