"""Practice, and answering the daily puzzle. Both are private."""

from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.messages import puzzles as messages
from bot.chat.messages.controls import replay_steps
from bot.chat.messages.words import when
from bot.chat.post import Post
from bot.chat.reply import Reply, answered
from bot.club.study import daily, practice
from bot.model.puzzles import PracticeItem


@app_commands.command(name="practice", description="Solve your own past blunders as puzzles")
@answered
async def start_practice(reply: Reply) -> None:
    await reply.whisper(await _deal(reply))


async def next_card(reply: Reply) -> None:
    await reply.edit(await _deal(reply))


async def step_card(reply: Reply, item_id: int, answers: int, *codes: int) -> None:
    await reply.edit(await _pose_card(reply, await practice.dealt(reply.club, reply.member, item_id, answers), codes))


async def confirm_card(reply: Reply, item_id: int, answers: int, *codes: int) -> None:
    item = await practice.dealt(reply.club, reply.member, item_id, answers)
    puzzle = item.puzzle
    play = puzzle.play_of(replay_steps(puzzle.draft, codes))
    verdict = await practice.answer(reply.club, reply.member, item, play)
    await reply.edit(await messages.graded(puzzle, play, verdict, await reply.board_style()))


async def open_daily(reply: Reply, daily_id: int) -> None:
    reply.count_as_heavy()
    await reply.whisper(await _pose_daily(reply, daily_id, ()))


async def step_daily(reply: Reply, daily_id: int, *codes: int) -> None:
    await reply.edit(await _pose_daily(reply, daily_id, codes))


async def confirm_daily(reply: Reply, daily_id: int, *codes: int) -> None:
    today = await daily.open_to(reply.club.db, reply.member, daily_id)
    puzzle = today.puzzle
    play = puzzle.play_of(replay_steps(puzzle.draft, codes))
    await daily.vote(reply.club, reply.member, daily_id, play)
    await reply.close_prompt(f"Your answer, `{play}`, is in. The best play is revealed {when(today.closes_at)}.")


async def _deal(reply: Reply) -> Post:
    reply.count_as_heavy()
    return await _pose_card(reply, await practice.deal(reply.club, reply.member), ())


async def _pose_card(reply: Reply, item: PracticeItem, taps: tuple[int, ...]) -> Post:
    source = f"You went wrong here in match {item.match_id}." if item.match_id else "From the built-in set."
    title, style = f"### 🎓 Practice\n{source}", await reply.board_style()
    return await messages.posed(title, item.puzzle, style, taps, "-card", (item.id, item.answers))


async def _pose_daily(reply: Reply, daily_id: int, taps: tuple[int, ...]) -> Post:
    puzzle = (await daily.open_to(reply.club.db, reply.member, daily_id)).puzzle
    return await messages.posed("### 🧩 Daily puzzle", puzzle, await reply.board_style(), taps, "-daily", (daily_id,))


SUBJECT = Subject(
    [start_practice],
    {
        "practice": next_card,
        "step-card": step_card,
        "confirm-card": confirm_card,
        "daily": open_daily,
        "step-daily": step_daily,
        "confirm-daily": confirm_daily,
    },
)
