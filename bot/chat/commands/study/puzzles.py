"""Practice, and answering the daily puzzle. Both are private."""

from dataclasses import dataclass

from bot.chat.commands.callers import board_style, caller
from bot.chat.commands.handlers import button, slash
from bot.chat.messages import routes
from bot.chat.messages.play.taps import replay
from bot.chat.messages.study import puzzles as messages
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.study import daily, practice


@dataclass(frozen=True)
class PuzzleCommands:
    club: Club

    @slash("practice", "Solve your own past blunders as puzzles", heavy=True)
    async def start_practice(self, reply: Reply) -> None:
        await reply.whisper(await self._deal(reply))

    @button(routes.PRACTICE, heavy=True)
    async def deal_next(self, reply: Reply) -> None:
        await reply.edit(await self._deal(reply))

    @button(routes.STEP_PRACTICE)
    async def step_practice(self, reply: Reply, item_id: int, answers: int, *codes: int) -> None:
        item = await practice.dealt(self.club, caller(reply), item_id, answers)
        await reply.edit(await messages.practice(item, await board_style(self.club, reply), codes))

    @button(routes.CONFIRM_PRACTICE)
    async def confirm_practice(self, reply: Reply, item_id: int, answers: int, *codes: int) -> None:
        item = await practice.dealt(self.club, caller(reply), item_id, answers)
        play = item.puzzle.play_of(replay(item.puzzle.draft, (codes,)))
        verdict = await practice.answer(self.club, caller(reply), item, play)
        await reply.edit(await messages.graded(item.puzzle, play, verdict, await board_style(self.club, reply)))

    @button(routes.DAILY, heavy=True)
    async def open_daily(self, reply: Reply, daily_id: int) -> None:
        await reply.whisper(await self._answer_sheet(reply, daily_id, ()))

    @button(routes.STEP_DAILY)
    async def step_daily(self, reply: Reply, daily_id: int, *codes: int) -> None:
        await reply.edit(await self._answer_sheet(reply, daily_id, codes))

    @button(routes.CONFIRM_DAILY)
    async def confirm_daily(self, reply: Reply, daily_id: int, *codes: int) -> None:
        today = await daily.open_to(self.club.db, caller(reply), daily_id)
        play = today.puzzle.play_of(replay(today.puzzle.draft, (codes,)))
        await daily.vote(self.club, caller(reply), daily_id, play)
        await reply.close_prompt(messages.receipt(today, play))

    async def _deal(self, reply: Reply) -> Post:
        item = await practice.deal(self.club, caller(reply))
        return await messages.practice(item, await board_style(self.club, reply), ())

    async def _answer_sheet(self, reply: Reply, daily_id: int, codes: tuple[int, ...]) -> Post:
        today = await daily.open_to(self.club.db, caller(reply), daily_id)
        return await messages.answer_sheet(today, await board_style(self.club, reply), codes)
