"""The bot, which also prints how long its event loop is held up.

Grading the longest file would take the evaluator many minutes, in a process of its own. So here each turn gets at once
the verdict that costs the bot most: a blunder with the checkers and one with the cube. All else is the real thing.
"""

import asyncio
import runpy
import time
from typing import Any

from bot.chat.client import BackgammonBot
from bot.coach.advice import Chances
from bot.coach.analysis import Grade, PlayGrade, TurnAnalysis
from bot.coach.coach import Coach
from engine.plays import Play
from engine.steps import take_step
from engine.transcript import Turn

STALLED = "stalled for "
_TICK_SECONDS = 0.002
_LEAST_SECONDS = 0.005
_CHANCES = Chances(0.51234, 0.12345, 0.01234, 0.12345, 0.01234)


async def _tick() -> None:
    while True:
        start = time.perf_counter()
        await asyncio.sleep(_TICK_SECONDS)
        if (late := time.perf_counter() - start - _TICK_SECONDS) > _LEAST_SECONDS:
            print(f"{STALLED}{late:.4f}", flush=True)


async def _start_ticking(bot: Any) -> None:
    bot.ticking = asyncio.create_task(_tick())


async def _worst_verdict(_coach: Coach, turn: Turn, **_asker: object) -> TurnAnalysis:
    await asyncio.sleep(0)
    grade, chance = None, hash(turn.position) % 1000 / 1000
    if turn.play:
        step, result = take_step(turn.position, turn.play.steps[0].source, turn.play.steps[0].die)
        grade = PlayGrade(0.54321, True, Play((step,), result), 0.12345, (_CHANCES, _CHANCES))
    return TurnAnalysis(chance, 1 - chance, 0.12345, 0.01234, grade, Grade(0.23456), None, (0.5, 0.75), _CHANCES)


if __name__ == "__main__":
    bot_class: Any = BackgammonBot
    coach_class: Any = Coach
    bot_class.on_connect, coach_class.analyse = _start_ticking, _worst_verdict
    runpy.run_module("harness.launcher", run_name="__main__")
