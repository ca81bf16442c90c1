import os
import re
import signal
import threading

import pytest

from bot.coach.coach import Coach
from bot.coach.errors import CoachFailed
from bot.demo.stage import menus_of
from bot.model.levels import Level
from bot.store.tables import due, log, matches
from bot.store.tables.study import analyses
from engine import Position
from engine.actions import Move
from engine.color import Color
from engine.match import Phase
from engine.text import say
from tests.support.club import labels, private, text
from tests.support.coach import needs_evaluator

pytestmark = needs_evaluator


async def play_computer(server, *rolls, level="world-class", **terms):
    server.rolls = dict(enumerate(rolls or [(3, 1)], 1))
    await server.slash(server.white, "challenge", level=level, **terms)


async def computer_plays(server):
    entries = await log.entries(server.db, await matches.get(server.db, 1))
    return [each.action for each in entries if isinstance(each.action, Move) and each.action.by is Color.RED]


async def blunder_and_resign(server):
    """White wastes a 3-1, Red plays 6-1 well, and White gives up."""
    await server.start((3, 1), (6, 1), (2, 1))
    await server.slash(server.white, "move", play="24/23 6/3")
    await server.slash(server.red, "move", play="13/7 8/7")
    await server.slash(server.white, "resign", what="match")


@pytest.mark.parametrize("short_games", [True, pytest.param(False, marks=pytest.mark.slow)])
async def test_a_whole_match_is_unrated_and_goes_on_the_record(server, short_games):
    await server.slash(server.white, "challenge", opponent=server.bot_member, level="beginner", length=3)
    while record := await server.record():
        if short_games and record.state.position.has_contact:
            await server.arrange(position=Position.of({4: 2, 2: 2}, {3: 2, 2: 2}), phase=Phase.PLAY, dice=(2, 1))
        await server.type_turn()
    closing = server.latest()
    assert re.search(r"\*\*White\*\* against this level: (1 won, 0|0 won, 1) lost", text(closing))
    assert [message.id for message in server.public() if labels(message)] == [closing.id]
    assert "Nobody has finished" in text((await server.slash(server.white, "leaderboard")).response)
    await server.click(server.white, "Rematch", closing)
    assert (await server.record()).players.red.level is Level.BEGINNER


async def test_the_choice_list_shows_each_level_with_its_measured_pr(server):
    choices = server.bot.tree.get_command("challenge").get_parameter("level").choices
    assert [choice.value for choice in choices] == ["beginner", "casual", "intermediate", "expert", "world-class"]
    assert all(f"PR {level.measured_pr:g}" in choice.name for level, choice in zip(Level, choices, strict=True))


async def test_help_offers_the_computer(server):
    page = (await server.slash(server.white, "help")).response.message
    await server.white.select(page, ["3"], custom_id=menus_of(page)[0].custom_id)
    assert (await server.record()).players.red.level is Level.EXPERT


async def test_its_turn_gets_one_board_even_when_it_could_double(server):
    await play_computer(server, (3, 1), (6, 1), (5, 2), length=5)
    before = len(server.public())
    await server.slash(server.white, "move", play="8/5 6/5")
    mine, its = server.public()[before:]
    assert mine.attachments
    assert not labels(mine)
    assert "played 6-1: `12/18 17/18`" in text(its)
    assert labels(its)[:2] == ["Roll", "Double"]


async def test_it_refuses_too_small_a_resignation_and_takes_a_fair_one(server):
    await play_computer(server, length=7)
    await server.arrange(position=Position.of({13: 15}, {1: 4}), dice=(2, 1))
    await server.slash(server.white, "resign", what="single")
    assert "refuses the resignation" in text(server.latest())
    await server.arrange(position=Position.of({1: 13, 7: 2}, {6: 14}), dice=(2, 1), has_offered=frozenset())
    await server.slash(server.white, "resign", what="single")
    assert (await server.state()).score.red == 1


async def test_it_passes_a_hopeless_double(server):
    await play_computer(server, length=7)
    await server.arrange(position=Position.of({1: 4}, {6: 10}), phase=Phase.ROLL)
    await server.slash(server.white, "double")
    assert (await server.state()).score.white == 1


async def test_a_turn_is_played_once_though_the_evaluator_is_killed_during_it(server):
    await server.restart(coach=Coach())
    await play_computer(server, (3, 1), (2, 2), level="beginner")
    await server.bot.club.coach.game_plans([], member=0)
    [victim] = server.bot.club.coach.pids
    os.kill(victim, signal.SIGSTOP)
    threading.Timer(0.2, os.kill, (victim, signal.SIGKILL)).start()
    await server.slash(server.white, "move", play="8/5 6/5")
    assert len(await computer_plays(server)) == 1
    assert victim not in server.bot.club.coach.pids


async def test_a_turn_that_a_restart_interrupted_is_played_once(server):
    class Speechless(Coach):
        async def decide(self, *_arguments, **_options):
            raise CoachFailed("no answer")

    await play_computer(server, (3, 1), (6, 1))
    await server.restart(coach=Speechless())
    await server.slash(server.white, "move", play="8/5 6/5")
    assert not await computer_plays(server)
    await server.restart()
    await server.wait(60)
    assert len(await computer_plays(server)) == 1
    assert "`12/18 17/18`" in text(server.latest())


async def test_a_review_grades_both_players_and_shows_the_better_play(server):
    await blunder_and_resign(server)
    summary = (await server.click(server.third, "Review")).response
    assert summary.ephemeral
    assert re.search(
        r"Errors: 1 in 1 decision. Blunders among them: 1.\n"
        r"Winning chances, added up.*: [+−]\d+\.\d% from luck",
        text(summary),
    )
    assert "**Red** · **PR 0.0**" in text(summary)
    await server.click(server.third, "Worst mistakes", summary)
    assert "Best was `8/5 6/5`" in text(summary)
    assert "5-point" in text(summary)


@pytest.mark.both_databases
async def test_analysis_keeps_up_with_play_and_needs_no_evaluator_after_a_restart(server):
    await server.restart(background_analysis=True)
    await server.start((3, 1), (6, 1))
    await server.slash(server.white, "move", play="24/23 6/3")
    assert list(await analyses.of_match(server.db, 1)) == [(1, 0)]
    await server.slash(server.white, "resign", what="match")
    await server.restart(coach=Coach())
    assert "Blunders among them: 1." in private(await server.slash(server.red, "review"))
    assert not server.bot.club.coach.pids


async def test_unfinished_analysis_resumes_after_a_restart(server, monkeypatch):
    monkeypatch.setattr("bot.club.study.analysis.BATCH_TURNS", 3)
    await server.start(length=3)
    for _ in range(2):
        for _ in range(3):
            await server.type_turn()
        await server.slash(server.white, "resign", what="gammon")
        await server.slash(server.red, "accept")
    assert await due.analysis(server.db, server.bot.club.shards) == [1]
    await server.restart(background_analysis=True)
    assert await due.analysis(server.db, server.bot.club.shards) == []
    assert "PR" in private(await server.slash(server.red, "review"))


async def test_without_the_evaluator_people_play_on_and_are_told_why_it_is_off(server):
    coach = Coach.absent(say("The coach is off here."))
    await server.restart(coach=coach, background_analysis=True)
    await blunder_and_resign(server)
    await server.start(rated=False)
    assert "Hint" not in labels(server.latest())
    for command, options in (("challenge", {"level": "expert"}), ("hint", {}), ("review", {})):
        assert private(await server.slash(server.white, command, **options)) == "The coach is off here."


@needs_evaluator
async def test_head_to_head_with_the_bot_counts_every_level(server):
    server.rolls = {1: (3, 1)}
    await server.slash(server.white, "challenge", level="beginner")
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.slash(server.white, "resign", what="match")
    stats = await server.slash(server.white, "stats", versus=server.bot_member)
    assert re.search(r"Head to head:.* 0–1", text(stats.response))
