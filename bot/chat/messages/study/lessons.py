"""The pages of the course. Unlike a match, it offers illegal moves too, so that it can say what is wrong with them."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.study.course import COURSE, LESSONS, Lesson
from bot.chat.messages.words import bold, link, sentence, small
from bot.chat.transport.post import Button, Flow, Post, Row, Style, flowing, rows_of
from bot.club.learning.exercises import Attempt, Outcome, Question, tries
from bot.model.matches import MatchRecord
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.draft import Draft
from engine.formats.positions.ids import Setup
from engine.notation import write_steps
from engine.text import Text, Words, joined, laid_out, lines, say, sentences

_FIRST_GAME = say("Your first game")
_FINISH_HEADING = laid_out("### 🎓 {}", _FIRST_GAME)
_ABOUT_THE_GAME = (
    say("It is a single game in this channel, with no cube or gammons. It does not count for the leaderboard."),
    say("To start, each side rolls one die. Whoever rolls higher plays those two numbers, and then you take turns."),
    # Translators: Hint is a button: use its label.
    say(
        "Only legal moves are offered. A button such as `24/18 13/11` plays both dice, and **Hint** shows the best "
        "play."
    ),
    # Translators: Review is a button: use its label.
    say("Afterwards, **Review** explains your mistakes, and `/practice` lets you try those positions again."),
)


def note(number: int, page: int, style: BoardStyle) -> Post:
    """One of those that come before the exercise with that number."""
    lesson, posed = COURSE[number]
    shown = posed.notes[page]
    picture = board_picture(replace(_scene(lesson, shown.setup, style), marked=shown.marked))
    buttons = [
        Button(say("Next"), routes.LESSON_PAGE(number, page + 1), Style.PRIMARY),
        *[Button(say("Back"), routes.LESSON_PAGE(number, page - 1))] * (page > 0),
        _contents_button(number, page),
    ]
    return Post(lines(_heading(number, page), shown.text), picture, rows=[buttons])


def exercise(number: int, style: BoardStyle, attempt: Attempt | None, outcome: Outcome | None) -> Post:
    """`attempt` is None for a question, and `outcome` is None until an answer is given."""
    lesson, posed = COURSE[number]
    scene, below = _scene(lesson, posed.setup, style), [bold(posed.request)]
    if attempt:
        scene = with_draft(scene, attempt.draft)
        below.append(_progress(dice_text(posed.setup.dice or (0, 0)), attempt.draft))
    if outcome:
        below.append(_verdict(outcome))
    elif attempt and attempt.objection:
        below.append(laid_out("❌ {}", sentence(attempt.objection)))
    choices: list[Row | Flow] = []
    last: list[Button] = []
    if outcome and outcome.is_right:
        last = [Button(say("Next"), routes.LESSON_PAGE(number + 1, 0), Style.PRIMARY)]
    elif isinstance(posed, Question):
        choices = [flowing([Button(each.label, routes.SOLVE(number, at)) for at, each in enumerate(posed.answers)])]
    elif attempt and outcome and attempt.draft.is_complete:
        last = [Button(say("Try again"), routes.EXERCISE(number), Style.PRIMARY)]
    elif attempt:
        choices, last = _moves(number, attempt.draft)
    page = len(posed.notes)
    rows = [*choices, [*last, _contents_button(number, page)]]
    return Post(lines(_heading(number, page), posed.teaching), board_picture(scene), lines(*below), rows)


def finish(why_no_computer: Words | None) -> Post:
    lessons, done = _contents_button(len(COURSE), 0), say("You know the rules.")
    if why_no_computer:
        advice = say("`/challenge rated:False` finds a member to play.")
        return Post(lines(_FINISH_HEADING, sentences(done, why_no_computer, advice)), rows=[[lessons]])
    invitation = say(
        "Now play the computer's weakest level, with a tutor who warns you privately before a bad mistake."
    )
    text = lines(_FINISH_HEADING, sentences(done, invitation), *(laid_out("- {}", each) for each in _ABOUT_THE_GAME))
    return Post(
        text, rows=[flowing([Button(say("Play a tutored game"), routes.TUTORED_GAME(), Style.SUCCESS), lessons])]
    )


def already_playing(record: MatchRecord) -> Text:
    return say("Your tutored game has started already. [Go to its board]({link}).", link=link(record))


def contents(solved: set[int], number: int, page: int) -> Post:
    """`number` and `page` are where the member came from."""
    buttons = []
    for place, lesson in enumerate(LESSONS, 1):
        own = [at for at, (each, _) in enumerate(COURSE) if each is lesson]
        label = laid_out("{}. {}{}", place, lesson.title, " ✓" * solved.issuperset(own))
        buttons.append(Button(label, routes.CHOOSE_LESSON(own[0])))
    game, back = routes.CHOOSE_LESSON(len(COURSE)), routes.LESSON_PAGE(number, page)
    rows = [*rows_of(buttons, 2), [Button(_FIRST_GAME, game), Button(say("Back"), back)]]
    heading = laid_out("### 🎓 {}", say("Lessons"))
    # Translators: one of the lessons. The tick is ✓.
    return Post(lines(heading, say("Choose one. A tick marks those that you have finished.")), rows=rows)


def _contents_button(number: int, page: int) -> Button:
    return Button(say("Lessons"), routes.LESSONS(number, page))


def _scene(lesson: Lesson, setup: Setup, style: BoardStyle) -> Scene:
    scene = Scene.of_setup(setup, style)
    return scene if lesson.shows_cube else replace(scene, cube=None)


def _heading(number: int, page: int) -> Words:
    lesson, posed = COURSE[number]
    pages = [len(each.notes) + 1 for each in lesson.exercises]
    step = sum(pages[: lesson.exercises.index(posed)]) + page + 1
    place = LESSONS.index(lesson) + 1
    which = say("Lesson {number} of {total}: **{title}**", number=place, total=len(LESSONS), title=lesson.title)
    # Translators: a step is one page of a lesson.
    return small(joined(" · ", [which, say("step {number} of {total}", number=step, total=sum(pages))]))


def _progress(roll: str, draft: Draft) -> Text:
    if draft.steps:
        # Translators: "You rolled **4-2**, and moved `13/9`."
        return say("You rolled **{roll}**, and moved `{moves}`.", roll=roll, moves=write_steps(draft.steps))
    return say("You rolled **{roll}**.", roll=roll)


def _verdict(outcome: Outcome) -> Text:
    if outcome.is_right:
        # Translators: the learner's answer is correct.
        return laid_out("✅ **{}** {}", say("Right."), outcome.explanation)
    # Translators: a kind way to say that the learner's answer is wrong.
    return laid_out("❌ **{}** {}", say("Not yet."), outcome.explanation)


def _moves(number: int, draft: Draft) -> tuple[list[Row | Flow], list[Button]]:
    made = tap_of(draft.steps)
    steps = [Button(str(each), routes.EXERCISE(number, *made, *tap_of([each])), Style.PRIMARY) for each in tries(draft)]
    return [flowing(steps)], [
        Button(say("Confirm"), routes.SOLVE(number, *made), Style.SUCCESS, disabled=not made),
        Button(say("Undo"), routes.EXERCISE(number, *made[:-1]), disabled=not made),
    ]
