"""Puzzles: posing one, grading it, and revealing the daily one."""

from collections import Counter

from discord import ButtonStyle

from bot.chat.messages import controls
from bot.chat.messages.board import with_draft
from bot.chat.messages.positions import ids_button
from bot.chat.messages.words import DISCS, count, name, when
from bot.chat.post import Button, Post, board_picture
from bot.club.practice import Verdict
from bot.club.puzzles import Problem, problem_of
from bot.coach.contrast import contrast
from bot.render.scene import BoardStyle, Scene
from bot.store.dailies import Daily, Vote
from engine.dice import dice_text
from engine.notation import write_steps
from engine.plays import Play

_LISTED = 5


async def posed(
    title: str, problem: Problem, style: BoardStyle, taps: tuple[int, ...], suffix: str, at: tuple[int, ...]
) -> Post:
    """Played with the same buttons as a match, which route to `step` and `confirm` plus `suffix`."""
    draft = controls.replay_steps(problem.draft, controls.real_steps(taps)).filled_in()
    picture = await board_picture(with_draft(Scene.of_setup(problem.setup, style), draft))
    steps = f": `{write_steps(draft.steps)}`" if draft.steps else ""
    return Post(
        title, picture, _question(problem) + steps, controls.step_rows(draft, controls.real_steps(taps), suffix, at)
    )


async def graded(problem: Problem, play: Play, verdict: Verdict, style: BoardStyle) -> Post:
    best = problem.best
    if play.result == best.result:
        text = f"### ✅ Right\n`{best}` is the best play."
    elif verdict.is_solved:
        text = f"### ✅ Good enough\n`{play}` is within {verdict.loss:.3f} of the best play, `{best}`."
    else:
        cost = "is not the best" if verdict.loss is None else f"loses {verdict.loss:.3f}"
        text = f"### ❌ Not quite\n`{play}` {cost}. Best is `{best}`.\n{contrast(problem.setup.position, play, best)}"
    return Post(
        text,
        await board_picture(Scene.of_setup(problem.setup, style).after(best)),
        f"-# This position comes back {when(verdict.returns_at)}.",
        [[Button("Next", ("practice",), ButtonStyle.primary), ids_button(problem.setup)]],
    )


async def question(daily: Daily) -> Post:
    problem = problem_of(daily.puzzle)
    return Post(
        "### 🧩 Daily puzzle",
        await board_picture(Scene.of_setup(problem.setup, BoardStyle())),
        f"{_question(problem)}\n-# Your answer is private, and counts once. "
        f"The best play is revealed {when(daily.closes_at)}.",
        [[Button("Answer", ("daily", daily.id), ButtonStyle.primary)]],
    )


async def reveal(daily: Daily, votes: list[Vote]) -> Post:
    problem = problem_of(daily.puzzle)
    solvers = [each for each in votes if each.streak]
    lines = [f"**{len(solvers)} of {len(votes)}** found it." if votes else "Nobody answered."]
    for play, times in Counter(each.play for each in votes).most_common(_LISTED):
        lines.append(
            f"- `{play}` · {count(times, 'vote')} ({times / len(votes):.0%}){' ✅' * (play == str(problem.best))}"
        )
    if solvers:
        lines.append(
            f"\n🔥 **Streaks:** {', '.join(f'{name(each.player)} {each.streak}' for each in solvers[:_LISTED])}"
        )
    return Post(
        f"### The last puzzle's answer\n`{problem.best}` is best, by {daily.puzzle.margin:.3f}.",
        await board_picture(Scene.of_setup(problem.setup, BoardStyle()).after(problem.best)),
        "\n".join(lines),
        [[ids_button(problem.setup)]],
    )


def _question(problem: Problem) -> str:
    color = problem.setup.on_roll
    return f"{DISCS[color]} {color.value.title()} to play **{dice_text(problem.dice)}**"
