"""Puzzles: posing one, grading it, and revealing the daily one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import followed_by, read, replay
from bot.chat.messages.study.positions import ids_button, pack, question_text, stakes_text
from bot.chat.messages.words import count, name, when
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.chat.transport.routing import Target
from bot.club.study.practice import Verdict
from bot.model.puzzles import Answer, DailyPuzzle, PracticeItem, Puzzle, Vote
from bot.model.topics import Topic
from bot.render.board.scene import BoardStyle, Scene
from engine.notation import write_steps
from engine.plays import Play

TOPICS = (None, *Topic)
"""Buttons hold a place in this."""
_LISTED = 5


class _Routes(NamedTuple):
    """Each lacks only its last numbers."""

    step: Callable[..., Target]
    confirm: Callable[..., Target]
    choose: Callable[..., Target]


async def practice(item: PracticeItem, topic: Topic | None, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    source = "You added this position." if item.chosen else "From the built-in set."
    if item.match_id:
        source = f"You went wrong here in match {item.match_id}."
    three = routes.STEP_TOPIC, routes.CONFIRM_TOPIC, routes.CUBE_PRACTICE
    to = _Routes(*(partial(each, item.id, item.answers, TOPICS.index(topic)) for each in three))
    return await _posed(
        f"### 🎓 Practice{f': {topic.value}' if topic else ''}\n{source}", item.puzzle, style, codes, to
    )


async def answer_sheet(daily: DailyPuzzle, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    to = _Routes(*(partial(each, daily.id) for each in (routes.STEP_DAILY, routes.CONFIRM_DAILY, routes.CUBE_DAILY)))
    return await _posed("### 🧩 Daily puzzle", daily.puzzle, style, codes, to)


def receipt(daily: DailyPuzzle, given: Answer) -> str:
    return f"Your answer, `{given}`, is in. The best is revealed {when(daily.closes_at)}."


async def graded(puzzle: Puzzle, given: Answer, verdict: Verdict, topic: Topic | None, style: BoardStyle) -> Post:
    best, noun = puzzle.best, "action" if puzzle.choices else "play"
    if puzzle.is_best(given):
        text = f"### ✅ Right\n`{best}` is the best {noun}."
    elif verdict.is_solved:
        text = f"### ✅ Good enough\n`{given}` is within {verdict.loss:.3f} of the best {noun}, `{best}`."
    else:
        cost = "is not the best" if verdict.loss is None else f"loses {verdict.loss:.3f}"
        text = f"### ❌ Not quite\n`{given}` {cost}. Best is `{best}`."
    onward = Button("Next", routes.PRACTICE_TOPIC(TOPICS.index(topic)), Style.PRIMARY)
    return Post(
        f"{text}\n{verdict.reason}".strip(),
        await _solution(puzzle, style),
        f"-# This position comes back {when(verdict.returns_at)}.",
        [[onward, *_closer_look(puzzle)]],
    )


async def question(daily: DailyPuzzle) -> Post:
    puzzle = daily.puzzle
    return Post(
        "### 🧩 Daily puzzle",
        await board_picture(Scene.of_setup(puzzle.setup, BoardStyle())),
        f"{_question(puzzle)}\n-# Your answer is private, and counts once. "
        f"The best is revealed {when(daily.closes_at)}.",
        [[Button("Answer", routes.DAILY(daily.id), Style.PRIMARY)]],
    )


async def reveal(daily: DailyPuzzle, votes: list[Vote], reason: str) -> Post:
    puzzle = daily.puzzle
    solvers = [each for each in votes if each.streak]
    lines = [f"**{len(solvers)} of {len(votes)}** found it." if votes else "Nobody answered."]
    for play, times in Counter(each.play for each in votes).most_common(_LISTED):
        lines.append(
            f"- `{play}` · {count(times, 'vote')} ({times / len(votes):.0%}){' ✅' * (play == str(puzzle.best))}"
        )
    if solvers:
        lines.append(
            f"\n🔥 **Streaks:** {', '.join(f'{name(each.player)} {each.streak}' for each in solvers[:_LISTED])}"
        )
    return Post(
        f"### The last puzzle's answer\n`{puzzle.best}` is best, by {puzzle.margin:.3f}.\n{reason}".strip(),
        await _solution(puzzle, BoardStyle()),
        "\n".join(lines),
        [_closer_look(puzzle)],
    )


async def _posed(title: str, puzzle: Puzzle, style: BoardStyle, codes: tuple[int, ...], to: _Routes) -> Post:
    """Played with the same buttons as a match."""
    scene = Scene.of_setup(puzzle.setup, style)
    if puzzle.choices:
        choices = [Button(str(each).capitalize(), to.choose(number)) for number, each in enumerate(puzzle.choices)]
        return Post(title, await board_picture(scene), _question(puzzle), [choices])
    taps = followed_by(*read(codes))
    draft = replay(puzzle.draft, taps).filled_in()
    steps = f" `{write_steps(draft.steps)}`" if draft.steps else ""
    moves = MoveButtons(draft, taps, to.step, to.confirm)
    picture = await board_picture(with_draft(scene, draft))
    return Post(title, picture, _question(puzzle) + steps, [*moves.rows(), [moves.undo]])


async def _solution(puzzle: Puzzle, style: BoardStyle) -> Picture:
    scene = Scene.of_setup(puzzle.setup, style)
    return await board_picture(scene.after(puzzle.best) if isinstance(puzzle.best, Play) else scene)


def _closer_look(puzzle: Puzzle) -> list[Button]:
    return [Button("Analysis", routes.BEST(*pack(puzzle.setup))), ids_button(puzzle.setup)]


def _question(puzzle: Puzzle) -> str:
    """A cube decision turns on the score, so that is spelt out."""
    setup = puzzle.setup
    if not puzzle.choices:
        return question_text(setup)
    return f"{question_text(setup)}{'' if setup.doubled else ' Double, or not?'}\n{stakes_text(setup.stakes)}."
