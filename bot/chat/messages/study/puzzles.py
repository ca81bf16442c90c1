"""Puzzles: posing one, grading it, and revealing the daily one."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import followed_by, read, replay
from bot.chat.messages.study.positions import ids_button
from bot.chat.messages.words import DISCS, count, name, when
from bot.chat.transport.post import Button, Post, Style
from bot.chat.transport.routing import Target
from bot.club.study.practice import Verdict
from bot.coach.contrast import contrast
from bot.model.puzzles import DailyPuzzle, PracticeItem, Puzzle, Vote
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.notation import write_steps
from engine.plays import Play

_LISTED = 5


async def practice(item: PracticeItem, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    source = f"You went wrong here in match {item.match_id}." if item.match_id else "From the built-in set."
    step, confirm = (partial(each, item.id, item.answers) for each in (routes.STEP_PRACTICE, routes.CONFIRM_PRACTICE))
    return await _posed(f"### 🎓 Practice\n{source}", item.puzzle, style, codes, step, confirm)


async def answer_sheet(daily: DailyPuzzle, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    step, confirm = (partial(each, daily.id) for each in (routes.STEP_DAILY, routes.CONFIRM_DAILY))
    return await _posed("### 🧩 Daily puzzle", daily.puzzle, style, codes, step, confirm)


def receipt(daily: DailyPuzzle, play: Play) -> str:
    return f"Your answer, `{play}`, is in. The best play is revealed {when(daily.closes_at)}."


async def graded(puzzle: Puzzle, play: Play, verdict: Verdict, style: BoardStyle) -> Post:
    best = puzzle.best
    if play.result == best.result:
        text = f"### ✅ Right\n`{best}` is the best play."
    elif verdict.is_solved:
        text = f"### ✅ Good enough\n`{play}` is within {verdict.loss:.3f} of the best play, `{best}`."
    else:
        cost = "is not the best" if verdict.loss is None else f"loses {verdict.loss:.3f}"
        text = f"### ❌ Not quite\n`{play}` {cost}. Best is `{best}`.\n{contrast(puzzle.setup.position, play, best)}"
    return Post(
        text,
        await board_picture(Scene.of_setup(puzzle.setup, style).after(best)),
        f"-# This position comes back {when(verdict.returns_at)}.",
        [[Button("Next", routes.PRACTICE(), Style.PRIMARY), ids_button(puzzle.setup)]],
    )


async def question(daily: DailyPuzzle) -> Post:
    puzzle = daily.puzzle
    return Post(
        "### 🧩 Daily puzzle",
        await board_picture(Scene.of_setup(puzzle.setup, BoardStyle())),
        f"{_question(puzzle)}\n-# Your answer is private, and counts once. "
        f"The best play is revealed {when(daily.closes_at)}.",
        [[Button("Answer", routes.DAILY(daily.id), Style.PRIMARY)]],
    )


async def reveal(daily: DailyPuzzle, votes: list[Vote]) -> Post:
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
        f"### The last puzzle's answer\n`{puzzle.best}` is best, by {daily.puzzle.margin:.3f}.",
        await board_picture(Scene.of_setup(puzzle.setup, BoardStyle()).after(puzzle.best)),
        "\n".join(lines),
        [[ids_button(puzzle.setup)]],
    )


async def _posed(
    title: str,
    puzzle: Puzzle,
    style: BoardStyle,
    codes: tuple[int, ...],
    step: Callable[..., Target],
    confirm: Callable[..., Target],
) -> Post:
    """Played with the same buttons as a match."""
    taps = followed_by(*read(codes))
    draft = replay(puzzle.draft, taps).filled_in()
    picture = await board_picture(with_draft(Scene.of_setup(puzzle.setup, style), draft))
    steps = f": `{write_steps(draft.steps)}`" if draft.steps else ""
    moves = MoveButtons(draft, taps, step, confirm)
    return Post(title, picture, _question(puzzle) + steps, [*moves.rows(), [moves.undo]])


def _question(puzzle: Puzzle) -> str:
    color = puzzle.setup.on_roll
    return f"{DISCS[color]} {color.value.title()} to play **{dice_text(puzzle.dice)}**"
