"""The bot's way in to the evaluator."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.coach.advice import Chances, CubeAdvice, RankedPlay, Window
from bot.coach.analysis import TurnAnalysis
from bot.coach.errors import CoachUnavailable
from bot.coach.process.availability import CANNOT_START, NOT_INSTALLED, why_unavailable
from bot.coach.process.interpreter import Interpreter
from bot.coach.process.lane import Lane, best_lane
from bot.coach.process.ration import STRANGERS_MINUTES_AN_HOUR, Ration
from bot.coach.process.supervisor import WORKER, Supervisor
from bot.coach.process.turnstile import Priority
from bot.coach.questions import (
    LAST_IN_LINE,
    AdviseCube,
    Analyse,
    Call,
    Classify,
    Decide,
    FindWindow,
    Question,
    RankPlays,
)
from bot.model.levels import Level
from bot.model.study.topics import Topic
from engine.actions import Action
from engine.color import Color
from engine.dice import Dice
from engine.match import Match, Phase
from engine.plays import Play
from engine.position import Position
from engine.stakes import Stakes
from engine.text import Text
from engine.transcript import Turn

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WORKERS = 3
"""A search cannot be interrupted. With one member's in hand and the background analysis's, a worker is still free."""
_THREADS = 2
"""For `work_out`, so that no one member holds up another. More would only fight the event loop for the GIL."""


class Coach:
    """Every question may raise a CoachError. `member` is whoever it is asked for, and whose ration it uses.

    A worker starts when it is first needed. `timeout_seconds` is how long an answer may take before it counts
    as a hang, and `rest_seconds` how long the coach stays off after a worker would not start.
    """

    def __init__(
        self,
        *,
        timeout_seconds: float = 30.0,
        rest_seconds: float = 60.0,
        command: Sequence[str] = WORKER,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._absence = why_unavailable()
        ration = Ration(now)
        self._workers = {Lane(ration): Supervisor(command, timeout_seconds, rest_seconds) for _ in range(WORKERS)}
        self._threads = [Lane(ration) for _ in range(_THREADS)]
        self._interpreter = Interpreter()
        self.for_strangers = copy(self)
        """The same coach with lanes of its own, so nobody in a server ever queues behind a stranger."""
        ration = Ration(now, STRANGERS_MINUTES_AN_HOUR, counts_turns=True)
        worker = Supervisor((*command, LAST_IN_LINE), timeout_seconds, rest_seconds)
        self.for_strangers._workers, self.for_strangers._threads = {Lane(ration): worker}, [Lane(ration)]
        self._all_workers = [*self._workers.values(), worker]

    @classmethod
    def absent(cls, reason: Text = NOT_INSTALLED) -> Coach:
        """A coach as on a machine without bgsage."""
        coach = cls()
        coach._absence = coach.for_strangers._absence = reason
        return coach

    @property
    def unavailable(self) -> Text | None:
        """Why the coach is off, as a sentence for members."""
        return self._absence or (CANNOT_START if any(each.is_resting for each in self._workers.values()) else None)

    @property
    def pids(self) -> list[int]:
        return [pid for each in self._all_workers if (pid := each.pid)]

    async def close(self) -> None:
        """Stop the workers. Questions still waiting, and any later ones, raise CoachUnavailable."""
        await asyncio.gather(*(asyncio.to_thread(each.close) for each in self._all_workers))

    async def decide(self, match: Match, color: Color, level: Level, *, member: int) -> Action | None:
        """The computer's action as `color`; None means roll. Raises ValueError if nothing is asked of `color`."""
        is_offered = match.offer is not None and match.offer.by is not color
        if not is_offered and (match.phase in (Phase.OPENING, Phase.OVER) or match.to_act is not color):
            raise ValueError(f"the match is not waiting for {color.value}")
        return cast(Action | None, await self._put(Priority.TURN, member, Decide(match, color, level)))

    async def rank_plays(
        self,
        position: Position,
        dice: Dice,
        stakes: Stakes,
        color: Color,
        *,
        including: Play | None = None,
        member: int,
    ) -> list[RankedPlay]:
        """The best five plays and `including`, best first; empty if the roll is blocked."""
        question = RankPlays(position, dice, stakes, color, including)
        return cast(list[RankedPlay], await self._put(Priority.HINT, member, question))

    async def advise_cube(self, position: Position, stakes: Stakes, color: Color, *, member: int) -> CubeAdvice:
        """`color` is on roll and sees `position`, also when the advice is for the opponent's take."""
        return cast(CubeAdvice, await self._put(Priority.HINT, member, AdviseCube(position, stakes, color)))

    async def doubling_window(
        self, position: Position, stakes: Stakes, color: Color, chances: Chances, *, member: int
    ) -> Window:
        """Of `color`, who is on roll with `chances` and has access to the cube."""
        return cast(Window, await self._put(Priority.HINT, member, FindWindow(position, stakes, color, chances)))

    async def analyse(self, turn: Turn, *, member: int) -> TurnAnalysis:
        return cast(TurnAnalysis, await self._put(Priority.ANALYSIS, member, Analyse(turn)))

    async def game_plans(self, positions: Iterable[Position], *, member: int) -> list[Topic]:
        """Of the side on roll in each."""
        return cast(list[Topic], await self._put(Priority.HINT, member, Classify(tuple(positions))))

    async def ask(
        self, priority: Priority, member: int, function: Callable[[Any, *Arguments], T], *arguments: *Arguments
    ) -> T:
        """Run a module-level function on a worker's network. It may be run twice, so it must have no effects."""
        return cast(T, await self._put(priority, member, Call(function, arguments)))

    async def work_out(self, job: Callable[[], T], *, member: int) -> T:
        """For what needs no evaluator but is too slow for the event loop, such as reading a member's file.

        It works with the coach off.
        """
        with self._interpreter.shared():
            return await best_lane(self._threads, member).run(Priority.HINT, member, job)

    async def _put(self, priority: Priority, member: int, question: Question) -> object:
        if reason := self.unavailable:
            raise CoachUnavailable(reason)
        lane = best_lane(self._workers, member)
        return await lane.run(priority, member, partial(self._workers[lane].call, question))
