"""The course, tapped through as a newcomer would."""

import asyncio
import re
from dataclasses import replace
from itertools import takewhile

import pytest

from bot.chat.messages.study.course import COURSE, EXERCISES
from bot.chat.messages.words import link
from bot.club.learning import progress
from bot.club.learning.exercises import Question, Task, tries
from bot.coach.coach import Coach
from bot.coach.rolls import ROLLS, ways
from bot.model.homes import Server
from bot.model.levels import Level
from bot.model.players import Member
from engine import legal_plays
from engine.position import OFF
from engine.text import say
from tests.coach.shared import SharedCoach
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator


def right_answer(question):
    [right] = [each for each in question.answers if each.is_right]
    return str(right.label)


def solutions(task):
    plays = legal_plays(task.setup.position, task.dice)
    return [each for each in plays if task.judge(task.attempt([(s.source, s.die) for s in each.steps]).draft).is_right]


async def tap(server, page, *wanted):
    for label in wanted:
        await server.click(server.white, label, page)
    return text(page)


async def test_the_whole_course_needs_no_evaluator_and_is_kept_across_a_restart(server):
    await server.restart(coach=Coach.absent(say("The coach is off here.")))
    page = answer(await server.slash(server.white, "learn"))
    for number, exercise in enumerate(EXERCISES):
        if number == 7:
            await server.restart(coach=Coach.absent(say("The coach is off here.")))
            page = answer(await server.slash(server.white, "learn"))
            await tap(server, page, "Lessons")
            assert [each.endswith("✓") for each in labels(page)[:4]] == [True] * 3 + [False]
            await tap(server, page, "Back")
        assert page.ephemeral
        for note in exercise.notes:
            assert str(note.text) in text(page)
            await tap(server, page, "Next")
        assert all(str(each) in text(page) for each in (exercise.teaching, exercise.request))
        taps = (
            [right_answer(exercise)]
            if isinstance(exercise, Question)
            else [*map(str, solutions(exercise)[0].steps), "Confirm"]
        )
        assert "✅" in await tap(server, page, *taps)
        await tap(server, page, "Next")
    assert "finds a member to play" in text(page)
    await server.click(server.white, "Forget me", (await server.slash(server.white, "forget-me")).response)
    assert "Lesson 1 of" in private(await server.slash(server.white, "learn"))


WRONG_TRIES = [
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
    (19, ["13/7", "13/8", "Confirm"], "no checker went from 24 to a point that you hold"),
    (20, ["13/8", "13/11", "Confirm"], "Not yet.** That is legal"),
]


async def test_a_wrong_try_is_explained_and_solves_nothing(server):
    """The exercises are reached by the numbers that released buttons hold."""
    page = answer(await server.slash(server.white, "learn"))
    for number, taps, explanation in WRONG_TRIES:
        await server.forge_click(server.white, f"exercise:{number}", page.message)
        assert explanation in (await tap(server, page, *taps)).partition("❌")[2]
        assert "Next" not in labels(page)
    assert not await server.db.value("SELECT count(*) FROM solved_exercises")


async def test_notes_can_be_read_again_and_a_released_menu_still_opens_a_lesson(server):
    page = answer(await server.slash(server.white, "learn"))
    assert "step 2 of 6" in await tap(server, page, "Next", "Next", "Back")
    await server.forge_click(server.white, "lesson:14", page.message)
    assert "is the **cube**" in text(page)


@needs_evaluator
@pytest.mark.both_databases
async def test_it_ends_in_one_tutored_game_against_the_beginner_level_however_often_that_is_pressed(server):
    server.rolls = {1: (3, 1)}
    page = answer(
        await server.click(server.white, "Learn by playing", answer(await server.slash(server.white, "help")))
    )
    await tap(server, page, "Lessons", "Your first game")
    await asyncio.gather(*(server.forge_click(server.white, "tutored-game", page.message) for _ in range(2)))
    record = await server.record()
    assert (record.players.red.level, record.terms.tutor, record.terms.rated) == (Level.BEGINNER, True, False)
    assert "to play" in text(server.latest())
    assert link(record) in private(await server.click(server.white, "Play a tutored game", page))
    assert await server.db.value("SELECT count(*) FROM matches") == 1


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.both_databases
async def test_a_first_match_sends_to_the_course_only_someone_who_has_not_finished_it(server, has_finished):
    await server.quick_result(server.red, server.third)
    for exercise in EXERCISES[: len(EXERCISES) - (not has_finished)]:
        await progress.solve(server.bot.club, Member(Server(server.guild.id), server.white.id, "White"), exercise)
    await server.start()
    [welcome] = [text(each) for each in server.public() if "Welcome, **White**" in text(each)]
    assert ("/learn" in welcome) != has_finished


def reading_order():
    """Every text of the course, in the order that a learner can meet them."""
    for exercise in EXERCISES:
        yield from (note.text for note in exercise.notes)
        yield from (exercise.teaching, exercise.request)
        if isinstance(exercise, Question):
            yield from (each.explanation for each in exercise.answers)
        else:
            yield from (exercise.hint, exercise.praise)


def test_the_first_text_to_use_a_word_teaches_it():
    moving = "checker", "point", "pip", "block", "mak(e|ing)", "hold", "blot", "hit", "bar", "enter", "home", "bear"
    for word in (*moving, "doubles", "match", "gammon", "cube", r"double\b", r"pass\b", "36"):
        first = next(each for each in map(str, reading_order()) if re.search(rf"\b{word}", each, re.I))
        assert re.search(rf"\*\*{word}", first), word


def test_bearing_off_is_not_offered_before_its_lesson():
    def offered(draft):
        for step in tries(draft):
            yield step
            if step in draft.next_steps():
                yield from offered(draft.after(step.source, step.die))

    before = takewhile(lambda each: str(each[0].title) != "Bearing off", COURSE)
    steps = [step for _, each in before if isinstance(each, Task) for step in offered(each.attempt([]).draft)]
    assert steps
    assert not [each for each in steps if each.target == OFF]


@pytest.mark.parametrize("task", [each for each in EXERCISES if isinstance(each, Task) and each.plays])
def test_what_is_said_of_a_wrong_opening_is_true_of_every_one(task):
    before = task.setup.position.mine
    for play in legal_plays(task.setup.position, task.dice):
        new_points = [now for was, now in zip(before, play.result.mine, strict=True) if now and not was]
        if not task.judge(task.attempt([(each.source, each.die) for each in play.steps]).draft).is_right:
            assert "no new point" not in str(task.hint) or 2 not in new_points
            assert (
                "from 24 to a point that you hold" not in str(task.hint) or play.result.mine[24] == 2 or 1 in new_points
            )
            assert "blot" not in str(task.hint) or 1 not in solutions(task)[0].result.mine


def test_the_rolls_that_the_cube_lessons_count_are_right():
    def finishing(position):
        return sum(ways(dice) for dice in ROLLS if any(not each.result.pips for each in legal_plays(position, dice)))

    questions = [exercise for lesson, exercise in COURSE if str(lesson.title) == "The cube"]
    assert [f"{finishing(each.setup.position)} of" in str(each.teaching) for each in questions] == [True] * 3


@needs_evaluator
@pytest.mark.slow
async def test_the_evaluator_agrees_with_the_lessons_on_the_cube_and_the_openings():
    coach = SharedCoach()
    for lesson, exercise in COURSE:
        setup = exercise.setup
        if isinstance(exercise, Task) and exercise.plays:
            ranked = await coach.rank_plays(setup.position, setup.dice, setup.stakes, setup.on_roll, member=0)
            assert str(ranked[0].play) in exercise.plays
        elif str(lesson.title) == "The cube":
            advice = await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=0)
            answer = ("Pass", "Take")[advice.should_take] if setup.doubled else ("Roll", "Double")[advice.should_double]
            assert right_answer(exercise) == answer


async def test_an_exercise_that_is_added_to_the_course_shifts_nobodys_progress(server):
    club, white = server.bot.club, Member(Server(server.guild.id), server.white.id, "White")
    assert len({each.name for each in EXERCISES}) == len(EXERCISES)
    await progress.solve(club, white, EXERCISES[0])
    assert await progress.solved(club, white.user_id, (replace(EXERCISES[0], name="new"), *EXERCISES)) == {1}
