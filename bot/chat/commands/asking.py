"""Putting the club's questions to a member, and running their command again with the answer that they tap."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.chat.commands.handlers import button
from bot.chat.messages import routes
from bot.chat.messages.club import choices
from bot.chat.transport.reply import Reply
from bot.club.errors import Refusal
from bot.club.questions import Unanswered
from engine.text import say

Work = Callable[[Reply], Awaitable[None]]

_OPEN_SECONDS = 3600
_MOST_OPEN = 10_000


@dataclass(frozen=True, slots=True)
class _Open:
    work: Work
    earlier: Sequence[tuple[object, object]]
    question: object
    offered: choices.Offered
    expires_at: float


class OpenQuestions:
    """Nothing has changed while one is open, so a restart forgets them harmlessly."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._open: dict[tuple[int, int], _Open] = {}
        """By the member and the interaction that led to it, the oldest first."""

    async def attempt(self, reply: Reply, work: Work) -> None:
        try:
            await work(reply)
        except Unanswered as stop:
            key, wording = reply.interaction.id, choices.word(stop.question)
            waiting = _Open(work, reply.answers, stop.question, wording.offered, self._now() + _OPEN_SECONDS)
            self._open[reply.interaction.user.id, key] = waiting
            self.forget_idle()
            await reply.whisper(choices.post(wording, key))
        else:
            if reply.afterword:
                await reply.whisper(reply.afterword)
        reply.afterword = ""  # An answer's attempt runs inside that of its button.

    @button(routes.ANSWER)
    async def answer(self, reply: Reply, question_id: int, number: int) -> None:
        """It counts once, however often it is pressed."""
        self.forget_idle()
        waiting = self._open.pop((reply.interaction.user.id, question_id), None)
        if not waiting or number not in range(len(waiting.offered)):
            raise Refusal(
                say("That question has been answered, or has lapsed. If nothing came of it, please start again.")
            )
        label, answer = waiting.offered[number]
        reply.answers = *waiting.earlier, (waiting.question, answer)
        await reply.close_prompt(choices.chosen(label))
        await self.attempt(reply, waiting.work)

    def forget_idle(self) -> None:
        while self._open and (
            len(self._open) > _MOST_OPEN or next(iter(self._open.values())).expires_at <= self._now()
        ):
            del self._open[next(iter(self._open))]
