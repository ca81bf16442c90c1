"""A lesson's step and a mistake in the viewer each fit one phone screen, with their buttons."""

from bot.chat.messages.study.course import EXERCISES
from bot.club.learning.exercises import Question, tries
from engine.color import ByColor
from engine.formats.mat_writer import write_match
from engine.text import laid_out, say, say_as
from engine.transcript import transcribe
from tests.chat.commands.study.test_learning import solutions
from tests.demo.browser import IN_A_BROWSER, IN_EACH_LANGUAGE, demo_page
from tests.demo.scene import visit
from tests.support.coach import needs_evaluator
from tests.support.games import random_match

pytestmark = IN_A_BROWSER

NEXT, CONFIRM, NEXT_MISTAKE = say("Next"), say("Confirm"), laid_out("{} ▶", say_as("step to", "Mistake"))


async def press_and_measure(page, *labels):
    for label in labels:
        await page.press(label)
        await page.assert_fits()


@IN_EACH_LANGUAGE
async def test_every_step_of_the_course_fits_with_what_is_said_to_a_wrong_try(browser, locale):
    async with demo_page(browser, locale=locale) as page:
        await page.send("/learn")
        await page.assert_fits()
        for exercise in EXERCISES:
            await press_and_measure(page, *[NEXT] * len(exercise.notes))
            if isinstance(exercise, Question):
                right_last = sorted(exercise.answers, key=lambda each: each.is_right)
                await press_and_measure(page, *(each.label for each in right_last), NEXT)
                continue
            draft = exercise.attempt([]).draft
            illegal = [str(each) for each in tries(draft) if each not in draft.next_steps()]
            first, *rest = map(str, solutions(exercise)[0].steps)
            too_soon = [CONFIRM] if rest else []
            await press_and_measure(page, *illegal[-1:], first, *too_soon, *rest, CONFIRM, NEXT)
        await page.shows(page.word(say("Your first game")))


@needs_evaluator
@IN_EACH_LANGUAGE
async def test_every_mistake_of_two_careless_players_with_long_names_fits(browser, locale):
    names = ByColor("Wolfgang Amadeus Mozart-Williams", "Maximiliana von Hohenzollern III")
    transcript = transcribe(3, random_match(seed=1, length=3)[:40])
    file = write_match(transcript, names, match_id=1, date="2026-01-01", seed=bytes(32), salt=0)
    async with demo_page(browser, locale=locale) as page:
        await visit(page.demo, 2).send("/review file:m.mat", ("m.mat", file.encode()))
        await page.settle()
        await press_and_measure(page, say("Worst mistakes"), say("More"), say("Less"))
        seen = 1
        while page.word(NEXT_MISTAKE) in await page.labels():
            await press_and_measure(page, NEXT_MISTAKE)
            seen += 1
        assert seen > 10
