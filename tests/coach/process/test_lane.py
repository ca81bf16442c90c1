"""Members' rations, on a clock that the jobs move."""

import asyncio
import threading

import pytest

from bot.coach.errors import CoachBusy
from bot.coach.process.lane import Lane, best_lane
from bot.coach.process.ration import MINUTES_AN_HOUR, NOBODY, Ration
from bot.coach.process.turnstile import Priority

TURN, HINT, ANALYSIS = Priority


class Clock:
    def __init__(self):
        self.seconds = 0
        self.ration = Ration(lambda: self.seconds)
        self.lane = Lane(self.ration)

    async def work(self, priority, member, minutes):
        def job():
            self.seconds += 60 * minutes
            return "done"

        return await self.lane.run(priority, member, job)


async def test_a_member_who_has_had_their_minutes_is_told_when_the_hour_ends():
    clock = Clock()
    await clock.work(ANALYSIS, 1, MINUTES_AN_HOUR - 1)
    await clock.work(HINT, 1, 1)
    for priority in (HINT, ANALYSIS):
        with pytest.raises(CoachBusy, match=f"Try again in {60 - MINUTES_AN_HOUR} min"):
            await clock.work(priority, 1, 0)
    assert await clock.work(TURN, 1, 0) == await clock.work(HINT, 2, 0) == "done"
    clock.seconds = 3599
    with pytest.raises(CoachBusy, match="Try again in 1 min"):
        await clock.work(HINT, 1, 0)
    clock.seconds = 3600
    assert await clock.work(HINT, 1, 0) == "done"


async def test_the_computers_turns_waiting_in_line_and_the_bots_own_work_use_no_ration():
    clock = Clock()
    await asyncio.gather(clock.work(ANALYSIS, NOBODY, MINUTES_AN_HOUR), clock.work(HINT, 1, 0))
    await clock.work(TURN, 1, MINUTES_AN_HOUR)
    assert await clock.work(HINT, 1, 0) == await clock.work(ANALYSIS, NOBODY, 0) == "done"


async def test_of_busy_lanes_the_one_whose_job_has_run_longest_is_avoided():
    clock, released = Clock(), threading.Event()
    lanes, jobs = [clock.lane, Lane(clock.ration)], []
    for member, lane in enumerate(lanes, 1):
        jobs.append(asyncio.create_task(lane.run(HINT, member, released.wait)))
        await asyncio.sleep(0)
        clock.seconds += 1
    chosen = [best_lane(lanes, member) for member in (1, 3)]
    released.set()
    await asyncio.gather(*jobs)
    assert chosen == lanes
