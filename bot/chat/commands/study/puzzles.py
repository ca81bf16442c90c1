"""Practice, and answering the daily puzzle. Both are private."""

from dataclasses import dataclass

from bot.chat.commands.callers import board_style, caller
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import button, slash
from bot.chat.messages import routes
from bot.chat.messages.play.taps import replay
from bot.chat.messages.study import positions
from bot.chat.messages.study import puzzles as messages
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.study import daily, practice
from bot.model.study.puzzles import Answer, DailyPuzzle, PracticeItem
from bot.model.study.topics import Topic
from engine.text import say


@dataclass(frozen=True)
class PuzzleCommands:
    club: Club

    @slash("practice", say("Solve your own past blunders as puzzles"), heavy=True, anywhere=True)
    @describe(kind=say("Only positions of this kind; /stats shows where you lose most"))
    @choices(kind={each.value: each.label for each in Topic})
    async def start_practice(self, reply: Reply, kind: str | None = None) -> None:
        await reply.whisper(await self._deal(reply, Topic(kind) if kind else None))

    @button(routes.PRACTICE, heavy=True)
    async def deal_any(self, reply: Reply) -> None:
        await self.deal_next(reply, 0)

    @button(routes.PRACTICE_TOPIC, heavy=True)
    async def deal_next(self, reply: Reply, topic: int) -> None:
        await reply.edit(await self._deal(reply, _topic(topic)))

    @button(routes.ADD_TO_PRACTICE, heavy=True)
    async def add(self, reply: Reply, code: int, may_beaver: int, beavers: int) -> None:
        await practice.choose(self.club, caller(reply), positions.unpack(code, may_beaver, beavers))
        await reply.whisper(say("That position is in your `/practice` now."))

    @button(routes.STEP_PRACTICE)
    async def step_practice(self, reply: Reply, item_id: int, answers: int, *codes: int) -> None:
        await self.step_topic(reply, item_id, answers, 0, *codes)

    @button(routes.CONFIRM_PRACTICE)
    async def confirm_practice(self, reply: Reply, item_id: int, answers: int, *codes: int) -> None:
        await self.confirm_topic(reply, item_id, answers, 0, *codes)

    @button(routes.STEP_TOPIC)
    async def step_topic(self, reply: Reply, item_id: int, answers: int, topic: int, *codes: int) -> None:
        item = await practice.dealt(self.club, caller(reply), item_id, answers)
        await reply.edit(messages.practice(item, _topic(topic), await board_style(self.club, reply), codes))

    @button(routes.CONFIRM_TOPIC)
    async def confirm_topic(self, reply: Reply, item_id: int, answers: int, topic: int, *codes: int) -> None:
        item = await practice.dealt(self.club, caller(reply), item_id, answers)
        await self._grade(reply, item, item.puzzle.play_of(replay(item.puzzle.draft, (codes,))), topic)

    @button(routes.CUBE_PRACTICE)
    async def choose_in_practice(self, reply: Reply, item_id: int, answers: int, topic: int, choice: int) -> None:
        item = await practice.dealt(self.club, caller(reply), item_id, answers)
        await self._grade(reply, item, item.puzzle.choice(choice), topic)

    @button(routes.DAILY, heavy=True)
    async def open_daily(self, reply: Reply, daily_id: int) -> None:
        await reply.whisper(await self._answer_sheet(reply, daily_id, ()))

    @button(routes.STEP_DAILY)
    async def step_daily(self, reply: Reply, daily_id: int, *codes: int) -> None:
        await reply.edit(await self._answer_sheet(reply, daily_id, codes))

    @button(routes.CONFIRM_DAILY)
    async def confirm_daily(self, reply: Reply, daily_id: int, *codes: int) -> None:
        today = await daily.open_to(self.club.db, caller(reply), daily_id)
        await self._vote(reply, today, today.puzzle.play_of(replay(today.puzzle.draft, (codes,))))

    @button(routes.CUBE_DAILY)
    async def choose_in_daily(self, reply: Reply, daily_id: int, choice: int) -> None:
        today = await daily.open_to(self.club.db, caller(reply), daily_id)
        await self._vote(reply, today, today.puzzle.choice(choice))

    async def _deal(self, reply: Reply, topic: Topic | None) -> Post:
        item = await practice.deal(self.club, caller(reply), topic)
        return messages.practice(item, topic, await board_style(self.club, reply), ())

    async def _grade(self, reply: Reply, item: PracticeItem, given: Answer, topic: int) -> None:
        verdict, style = (
            await practice.answer(self.club, caller(reply), item, given),
            await board_style(self.club, reply),
        )
        await reply.edit(messages.graded(item.puzzle, given, verdict, _topic(topic), style))

    async def _answer_sheet(self, reply: Reply, daily_id: int, codes: tuple[int, ...]) -> Post:
        today = await daily.open_to(self.club.db, caller(reply), daily_id)
        return messages.answer_sheet(today, await board_style(self.club, reply), codes)

    async def _vote(self, reply: Reply, today: DailyPuzzle, given: Answer) -> None:
        await daily.vote(self.club, caller(reply), today.id, given)
        await reply.close_prompt(messages.receipt(today, given))


def _topic(number: int) -> Topic | None:
    return messages.TOPICS[number % len(messages.TOPICS)]
