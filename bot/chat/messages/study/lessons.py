"""The pages of the course. Unlike a match, it offers illegal moves too, so that it can say what is wrong with them."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.words import sentence
from bot.chat.transport.post import Button, Menu, Post, Row, Style, rows_of
from bot.chat.transport.routing import Target
from bot.club.learning.exercises import Attempt, Outcome, Question, tries
from bot.club.learning.lessons import COURSE, LESSONS
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.draft import Draft
from engine.notation import write_steps

_STEPS_A_ROW = 4

_FINISH = """### 🎓 Your first game
You know the rules. Now play the computer's weakest level, with a tutor who warns you privately before a blunder.
- The game is played in this channel, and is not rated. It is a single game, with no cube or gammons.
- To start, each side rolls one die. Whoever rolls higher plays those two numbers, and then you take turns.
- Only legal moves are offered. A button such as `24/18 13/11` plays both dice, and **Hint** shows the best play.
- Afterwards, **Review** explains your mistakes, and `/practice` deals them back to you."""


async def exercise(
    number: int, solved: set[int], style: BoardStyle, attempt: Attempt | None, outcome: Outcome | None
) -> Post:
    """`attempt` is None for a question, and `outcome` is None until an answer is given."""
    lesson, posed = COURSE[number]
    step = f"step {lesson.exercises.index(posed) + 1} of {len(lesson.exercises)}"
    place = f"Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)} · {step}"
    teaching, _, request = posed.text.rpartition("\n")
    scene, lines = Scene.of_setup(posed.setup, style), [f"**{request}**"]
    if attempt:
        scene, steps = with_draft(scene, attempt.draft), write_steps(attempt.draft.steps)
        lines.append(
            f"You rolled **{dice_text(posed.setup.dice or (0, 0))}**{f': `{steps}`' if attempt.draft.steps else '.'}"
        )
    if outcome:
        lines.append(f"{'✅ **Right.**' if outcome.is_right else '❌ **Not yet.**'} {outcome.explanation}")
    elif attempt and attempt.objection:
        lines.append(f"❌ {sentence(attempt.objection)}")
    rows: list[Row] = []
    if outcome and outcome.is_right:
        rows = [[Button("Next", routes.EXERCISE(number + 1), Style.PRIMARY)]]
    elif isinstance(posed, Question):
        rows = rows_of((Button(label, routes.SOLVE(number, at)) for at, label in enumerate(posed.answers)), 3)
    elif attempt:
        rows = _moves(number, attempt.draft, has_failed=bool(outcome) and attempt.draft.is_complete)
    text = f"### {lesson.title}\n-# {place}\n{teaching}".strip()
    return Post(text, await board_picture(scene), "\n".join(lines), [*rows, [_contents(solved)]])


def finish(solved: set[int], why_no_computer: str | None) -> Post:
    if why_no_computer:
        advice = "`/challenge rated:False` finds a member to play."
        return Post(
            f"### 🎓 Your first game\nYou know the rules. {why_no_computer} {advice}", rows=[[_contents(solved)]]
        )
    return Post(
        _FINISH, rows=[[Button("Play a tutored game", routes.TUTORED_GAME(), Style.SUCCESS)], [_contents(solved)]]
    )


def _moves(number: int, draft: Draft, *, has_failed: bool) -> list[Row]:
    made = tap_of(draft.steps)
    if has_failed:
        return [[Button("Try again", routes.EXERCISE(number), Style.PRIMARY)]]
    steps = (Button(str(each), routes.EXERCISE(number, *made, *tap_of([each])), Style.PRIMARY) for each in tries(draft))
    confirm = Button("Confirm", routes.SOLVE(number, *made), Style.SUCCESS, disabled=not made)
    return [
        *rows_of(steps, _STEPS_A_ROW),
        [confirm, Button("Undo", routes.EXERCISE(number, *made[:-1]), disabled=not made)],
    ]


def _contents(solved: set[int]) -> Menu:
    options: dict[Target, str] = {}
    for lesson in LESSONS:
        own = [number for number, (each, _) in enumerate(COURSE) if each is lesson]
        options[routes.CHOOSE_LESSON(own[0])] = f"{len(options) + 1}. {lesson.title}{' ✓' * solved.issuperset(own)}"
    return Menu("Go to a lesson…", options | {routes.CHOOSE_LESSON(len(COURSE)): "Your first game"})
