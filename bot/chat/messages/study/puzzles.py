"""Puzzles: posing one, grading it, and revealing the daily one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import followed_by, pictured, read
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.study.positions import ids_button, jargon_of, pack, question_text, scene_to_decide, stakes_text
from bot.chat.messages.words import count, name, when
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.chat.transport.routing import Target
from bot.club.study.practice import Verdict
from bot.club.study.puzzles import Explanation
from bot.coach.jargon import Jargon
from bot.model.study.puzzles import Answer, CubeChoice, DailyPuzzle, PracticeItem, Puzzle, Vote
from bot.model.study.topics import Topic
from bot.render.board.scene import BoardStyle
from engine.notation import write_steps
from engine.plays import Play
from engine.text import say

TOPICS = (None, *Topic)
"""Buttons hold a place in this."""
_LISTED = 5
_BEST_CHOICES = {
    CubeChoice.DOUBLE: "It is best to **double**.",
    CubeChoice.NO_DOUBLE: "It is best **not to double**.",
    CubeChoice.TAKE: "It is best to **take**.",
    CubeChoice.PASS: "It is best to **pass**.",
}
_NOT_NOW = Button(say("Not now"), routes.DISMISS())
"""It has the last row, where the finger is when the question appears."""


class _Routes(NamedTuple):
    """Each lacks only its last numbers."""

    step: Callable[..., Target]
    confirm: Callable[..., Target]
    choose: Callable[..., Target]


def practice(item: PracticeItem, topic: Topic | None, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    source = "You added this position." if item.chosen else "This position is from the built-in set."
    if item.match_id:
        source = f"You went wrong here in match {item.match_id}."
    three = routes.STEP_TOPIC, routes.CONFIRM_TOPIC, routes.CUBE_PRACTICE
    to = _Routes(*(partial(each, item.id, item.answers, TOPICS.index(topic)) for each in three))
    return _posed(f"### 🎓 Practice{f': {topic.value}' if topic else ''}\n{source}", item.puzzle, style, codes, to)


def answer_sheet(daily: DailyPuzzle, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    to = _Routes(*(partial(each, daily.id) for each in (routes.STEP_DAILY, routes.CONFIRM_DAILY, routes.CUBE_DAILY)))
    return _posed("### 🧩 Daily puzzle", daily.puzzle, style, codes, to)


def receipt(daily: DailyPuzzle, given: Answer) -> str:
    return f"Your answer, `{given}`, is in. The best is revealed {when(daily.closes_at)}."


def graded(puzzle: Puzzle, given: Answer, verdict: Verdict, topic: Topic | None, style: BoardStyle) -> Post:
    explanation, notes = verdict.explanation, [f"This position comes back {when(verdict.returns_at)}."]
    jargon = Jargon.NONE
    if puzzle.is_best(given):
        text = f"### ✅ Right\n{_best(puzzle, explanation)}"
    elif verdict.is_solved:
        text = f"### ✅ Good enough\n`{given}` is about as good as the best, `{puzzle.best}`."
    else:
        text = f"### ❌ Not quite\nYou chose `{given}`. {_best(puzzle, explanation)}"
        if explanation.loss is not None:
            notes, jargon = [f"Your answer loses {explanation.loss:.3f} in equity.", *notes], Jargon.EQUITY
    onward = Button(say("Next"), routes.PRACTICE_TOPIC(TOPICS.index(topic)), Style.PRIMARY)
    return Post(
        text,
        _solution(puzzle, style),
        f"{explanation.reason.text}\n-# {' '.join(notes)}".strip(),
        [_closer_look(puzzle, jargon | explanation.reason.jargon), [onward]],
    )


def question(daily: DailyPuzzle) -> Post:
    puzzle = daily.puzzle
    return Post(
        say("### 🧩 Daily puzzle"),
        board_picture(scene_to_decide(puzzle.setup, BoardStyle())),
        f"{_question(puzzle)}\n-# Your answer is private, and counts once. "
        f"The best is revealed {when(daily.closes_at)}.",
        [[Button(say("Answer"), routes.DAILY(daily.id), Style.PRIMARY)]],
    )


def reveal(daily: DailyPuzzle, votes: list[Vote], explanation: Explanation) -> Post:
    puzzle = daily.puzzle
    solvers = [each for each in votes if each.streak]
    lines = [f"**{len(solvers)} of {len(votes)}** found it." if votes else "Nobody answered."]
    for play, times in Counter(each.play for each in votes).most_common(_LISTED):
        lines.append(
            f"- `{play}` · {count(times, 'vote')} ({times / len(votes):.0%}){' ✅' * (play == str(puzzle.best))}"
        )
    if solvers:
        streaks = ", ".join(f"{name(each.player)} ({each.streak})" for each in solvers[:_LISTED])
        lines.append(f"\n🔥 **Solved in a row:** {streaks}")
    return Post(
        f"### The last puzzle's answer\n{_best(puzzle, explanation)}\n{explanation.reason.text}".strip(),
        _solution(puzzle, BoardStyle()),
        "\n".join(lines),
        [_closer_look(puzzle, explanation.reason.jargon)],
    )


def _posed(title: str, puzzle: Puzzle, style: BoardStyle, codes: tuple[int, ...], to: _Routes) -> Post:
    """Played with the same buttons as a match."""
    scene = scene_to_decide(puzzle.setup, style)
    if puzzle.choices:
        choices = [Button(str(each).capitalize(), to.choose(number)) for number, each in enumerate(puzzle.choices)]
        return Post(title, board_picture(scene), _question(puzzle), [choices, [_NOT_NOW]])
    taps = followed_by(*read(codes))
    draft = pictured(puzzle.draft, taps)
    steps = f" `{write_steps(draft.steps)}`" if draft.steps else ""
    moves = MoveButtons(draft, taps, to.step, to.confirm)
    picture = board_picture(with_draft(scene, draft))
    return Post(title, picture, _question(puzzle) + steps, [moves.rows, [moves.undo]])


def _solution(puzzle: Puzzle, style: BoardStyle) -> Picture:
    scene = scene_to_decide(puzzle.setup, style)
    return board_picture(scene.after(puzzle.best) if isinstance(puzzle.best, Play) else scene)


def _best(puzzle: Puzzle, explanation: Explanation) -> str:
    if isinstance(puzzle.best, CubeChoice):
        return _BEST_CHOICES[puzzle.best]
    if explanation.runner_up:
        return f"The best play is `{puzzle.best}`. The next best is `{explanation.runner_up}`."
    return f"The best play is `{puzzle.best}`."


def _closer_look(puzzle: Puzzle, jargon: Jargon) -> list[Button]:
    setup = puzzle.setup
    return [
        Button(say("Analysis"), routes.BEST(*pack(setup))),
        ids_button(setup),
        glossary_button(jargon_of(setup) | jargon),
    ]


def _question(puzzle: Puzzle) -> str:
    """A cube decision turns on the score, so that is spelt out."""
    setup = puzzle.setup
    if not puzzle.choices:
        return question_text(setup)
    return f"{question_text(setup)}{'' if setup.doubled else ' Double, or not?'}\n{stakes_text(setup.stakes)}."
