"""The course, tapped through as a newcomer would."""

import pytest

from bot.club.learning.exercises import Question, Task
from bot.club.learning.lessons import COURSE
from bot.coach.coach import Coach
from bot.coach.rolls import ROLLS, ways
from bot.demo.stage import menus_of
from bot.model.levels import Level
from engine import legal_plays
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator

EXERCISES = [exercise for _, exercise in COURSE]


def solutions(task):
    plays = legal_plays(task.setup.position, task.dice)
    return [each for each in plays if task.judge(task.attempt([(s.source, s.die) for s in each.steps]).draft).is_right]


async def tap(server, page, *wanted):
    for label in wanted:
        await server.click(server.white, label, page)
    return text(page)


async def go_to(server, page, number):
    await server.white.select(page.message, [str(number)], custom_id=menus_of(page.message)[0].custom_id)


async def test_the_whole_course_needs_no_evaluator_and_is_kept_across_a_restart(server):
    await server.restart(coach=Coach.absent("The coach is off here."))
    page = answer(await server.slash(server.white, "learn"))
    for number, exercise in enumerate(EXERCISES):
        if number == 7:
            await server.restart(coach=Coach.absent("The coach is off here."))
            page = answer(await server.slash(server.white, "learn"))
            assert [each.label.endswith("✓") for each in menus_of(page.message)[0].options][:4] == [True] * 3 + [False]
        assert page.ephemeral
        assert all(line in text(page) for line in exercise.text.splitlines())
        taps = (
            [exercise.right] if isinstance(exercise, Question) else [*map(str, solutions(exercise)[0].steps), "Confirm"]
        )
        assert "✅" in await tap(server, page, *taps)
        await tap(server, page, "Next")
    assert "finds a member to play" in text(page)
    await server.click(server.white, "Forget me", (await server.slash(server.white, "forget-me")).response)
    assert "Lesson 1 of" in private(await server.slash(server.white, "learn"))


@pytest.mark.parametrize(
    ("number", "taps", "explanation"),
    [
        (0, ["13/9", "Confirm"], "must play every die"),
        (1, ["24/19"], "19-point is blocked"),
        (1, ["13/7", "13/8", "Confirm"], "no checker went from 24 to 13"),
        (5, ["13/7"], "enter from the bar first"),
        (7, ["4/off"], "until all your checkers are in your home board"),
        (8, ["1/off"], "while you have a checker on the 4-point"),
        (10, ["6/5"], "leave a die unplayed"),
        (11, ["24/21"], "larger"),
        (12, ["1 point"], "all 15 are still on the board"),
        (17, ["24/21", "24/23", "Confirm"], "5-point"),
        (19, ["13/7", "13/8", "Confirm"], "Not yet.** That puts a blot"),
        (20, ["13/8", "13/11", "Confirm"], "Not yet.** That is legal"),
    ],
)
async def test_a_wrong_try_is_explained_and_solves_nothing(server, number, taps, explanation):
    page = answer(await server.slash(server.white, "learn"))
    await server.forge_click(server.white, f"exercise:{number}", page.message)
    assert explanation in (await tap(server, page, *taps)).partition("❌")[2]
    assert "Next" not in labels(page)
    assert not await server.db.value("SELECT sum(solved_exercises) FROM players")


@needs_evaluator
async def test_it_ends_in_a_tutored_game_against_the_beginner_level(server):
    page = answer(
        await server.click(server.white, "Learn by playing", answer(await server.slash(server.white, "help")))
    )
    await go_to(server, page, len(COURSE))
    await tap(server, page, "Play a tutored game")
    record = await server.record()
    assert (record.players.red.level, record.terms.tutor, record.terms.rated) == (Level.BEGINNER, True, False)
    assert "to play" in text(server.latest())


@pytest.mark.parametrize("task", [each for each in EXERCISES if isinstance(each, Task) and each.plays])
def test_what_is_said_of_a_wrong_opening_is_true_of_every_one(task):
    before = task.setup.position.mine
    for play in legal_plays(task.setup.position, task.dice):
        new_points = [now for was, now in zip(before, play.result.mine, strict=True) if now and not was]
        if not task.judge(task.attempt([(each.source, each.die) for each in play.steps]).draft).is_right:
            assert "no new point" not in task.hint or 2 not in new_points
            assert "puts a blot" not in task.hint or 1 in new_points


def test_the_rolls_that_the_cube_lessons_count_are_right():
    def finishing(position):
        return sum(ways(dice) for dice in ROLLS if any(not each.result.pips for each in legal_plays(position, dice)))

    questions = [exercise for lesson, exercise in COURSE if lesson.title == "The cube"]
    assert [f"{finishing(each.setup.position)} of" in each.text for each in questions] == [True] * 3


@needs_evaluator
async def test_the_evaluator_agrees_with_the_lessons_on_the_cube_and_the_openings():
    coach = Coach()
    try:
        for lesson, exercise in COURSE:
            setup = exercise.setup
            if isinstance(exercise, Task) and exercise.plays:
                ranked = await coach.rank_plays(setup.position, setup.dice, setup.stakes, setup.on_roll, member=0)
                assert str(ranked[0].play) in exercise.plays
            elif lesson.title == "The cube":
                advice = await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=0)
                answer = (
                    ("Pass", "Take")[advice.should_take] if setup.doubled else ("Roll", "Double")[advice.should_double]
                )
                assert exercise.right == answer
    finally:
        await coach.close()
