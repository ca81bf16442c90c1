"""The course for newcomers. It is private, until its last step starts a match."""

from dataclasses import dataclass

from bot.chat.commands.callers import board_style, caller
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.messages import routes
from bot.chat.messages.play.taps import steps_of
from bot.chat.messages.study import lessons as messages
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.learning import progress
from bot.club.learning.exercises import Task
from bot.club.learning.lessons import COURSE
from bot.model.levels import Level
from bot.model.terms import Terms


@dataclass(frozen=True)
class LearningCommands:
    club: Club
    challenges: ChallengeCommands

    @button(routes.LEARN, heavy=True)
    @slash("learn", "Learn backgammon from nothing, in short private lessons", heavy=True)
    async def learn(self, reply: Reply) -> None:
        await reply.whisper(
            await self._page(reply, progress.first_unsolved(await progress.solved(self.club, caller(reply))))
        )

    @button(routes.CHOOSE_LESSON)
    async def choose_lesson(self, reply: Reply, number: int) -> None:
        await self.step(reply, number)

    @button(routes.EXERCISE)
    async def step(self, reply: Reply, number: int, *codes: int) -> None:
        await reply.edit(await self._page(reply, number, codes))

    @button(routes.SOLVE)
    async def solve(self, reply: Reply, number: int, *codes: int) -> None:
        await reply.edit(await self._page(reply, number, codes, is_answer=True))

    @button(routes.TUTORED_GAME)
    async def play(self, reply: Reply) -> None:
        await self.challenges.play_computer(reply, Level.BEGINNER, Terms(rated=False, tutor=True))

    async def _page(self, reply: Reply, number: int, codes: tuple[int, ...] = (), *, is_answer: bool = False) -> Post:
        """`codes` are a task's steps, or the number of a question's answer."""
        club, member = self.club, caller(reply)
        if number not in range(len(COURSE)):
            return messages.finish(await progress.solved(club, member), club.coach.unavailable)
        exercise, attempt, outcome = COURSE[number][1], None, None
        if isinstance(exercise, Task):
            attempt = exercise.attempt(steps_of((codes,)))
            outcome = exercise.judge(attempt.draft) if is_answer else None
        elif is_answer and codes:
            outcome = exercise.judge(codes[0])
        if outcome and outcome.is_right:
            await progress.solve(club, member, number)
        solved, style = await progress.solved(club, member), await board_style(club, reply)
        return await messages.exercise(number, solved, style, attempt, outcome)
