"""The course for newcomers. It is private, until its last step starts a match."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.chat.commands.callers import board_style, caller
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.messages import routes
from bot.chat.messages.play.taps import steps_of
from bot.chat.messages.study import lessons as messages
from bot.chat.messages.study.course import EXERCISES
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.learning import progress
from bot.club.learning.exercises import Task
from bot.club.play import seats
from bot.model.levels import Level
from bot.model.terms import Terms
from engine.text import say


@dataclass(frozen=True)
class LearningCommands:
    club: Club
    challenges: ChallengeCommands
    _starting: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    """By user. The second of two quick presses waits, and so finds the match that the first started."""

    @button(routes.LEARN, heavy=True)
    @slash("learn", say("Learn backgammon from nothing, in short private lessons"), heavy=True, anywhere=True)
    async def learn(self, reply: Reply) -> None:
        number = progress.first_unsolved(await progress.solved(self.club, caller(reply).user_id, EXERCISES))
        await reply.whisper(await self._page(reply, number, 0))

    @button(routes.LESSONS)
    async def list_lessons(self, reply: Reply, number: int, page: int) -> None:
        solved = await progress.solved(self.club, caller(reply).user_id, EXERCISES)
        await reply.edit(messages.contents(solved, number, page))

    @button(routes.CHOOSE_LESSON)
    async def choose_lesson(self, reply: Reply, number: int) -> None:
        await self.turn_page(reply, number, 0)

    @button(routes.LESSON_PAGE)
    async def turn_page(self, reply: Reply, number: int, page: int) -> None:
        await reply.edit(await self._page(reply, number, page))

    @button(routes.EXERCISE)
    async def step(self, reply: Reply, number: int, *codes: int) -> None:
        await reply.edit(await self._exercise(reply, number, codes))

    @button(routes.SOLVE)
    async def solve(self, reply: Reply, number: int, *codes: int) -> None:
        await reply.edit(await self._exercise(reply, number, codes, is_answer=True))

    @button(routes.TUTORED_GAME)
    async def play(self, reply: Reply) -> None:
        member = caller(reply)
        async with self._starting.setdefault(member.user_id, asyncio.Lock()):
            own = [each.record for each in await seats.all_of(self.club, member) if each.record.home == member.home]
            if tutored := [each for each in own if each.terms.tutor]:
                await reply.whisper(messages.already_playing(tutored[0]))
            else:
                await self.challenges.play_computer(reply, Level.BEGINNER, Terms(rated=False, tutor=True))

    async def _page(self, reply: Reply, number: int, page: int) -> Post:
        """An exercise's notes are its first pages, and it is the last itself."""
        if number in range(len(EXERCISES)) and page in range(len(EXERCISES[number].notes)):
            return messages.note(number, page, await board_style(self.club, reply))
        return await self._exercise(reply, number, ())

    async def _exercise(self, reply: Reply, number: int, codes: tuple[int, ...], *, is_answer: bool = False) -> Post:
        """`codes` are a task's steps, or the number of a question's answer."""
        if number not in range(len(EXERCISES)):
            return messages.finish(self.club.coach.unavailable)
        exercise, attempt, outcome = EXERCISES[number], None, None
        if isinstance(exercise, Task):
            attempt = exercise.attempt(steps_of((codes,)))
            outcome = exercise.judge(attempt.draft) if is_answer else None
        elif is_answer and codes:
            outcome = exercise.judge(codes[0])
        if outcome and outcome.is_right:
            await progress.solve(self.club, caller(reply), exercise)
        return messages.exercise(number, await board_style(self.club, reply), attempt, outcome)
