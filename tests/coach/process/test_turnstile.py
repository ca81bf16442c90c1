import asyncio

import pytest

from bot.coach.errors import CoachBusy
from bot.coach.process.turnstile import MOST_HINTS_IN_A_ROW, MOST_IN_ALL, MOST_PER_MEMBER, Priority, Turnstile

TURN, HINT, ANALYSIS = Priority


class Line:
    """Visitors waiting at an occupied turnstile."""

    def __init__(self):
        self.turnstile, self.tasks, self.served = Turnstile(), [], []

    async def join(self, *visitors):
        if not self.tasks:
            await self.turnstile.enter(TURN, 0)
        self.tasks += [asyncio.create_task(self._visit(*visitor)) for visitor in visitors]
        await asyncio.sleep(0)
        return self

    async def _visit(self, priority, member):
        await self.turnstile.enter(priority, member)
        self.served.append((priority, member))
        self.turnstile.leave()

    async def drain(self):
        self.turnstile.leave()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        return self.served


async def test_turns_go_before_hints_and_hints_before_analysis():
    line = await Line().join((ANALYSIS, 1), (HINT, 2), (TURN, 3))
    assert await line.drain() == [(TURN, 3), (HINT, 2), (ANALYSIS, 1)]


async def test_members_are_served_in_rotation():
    line = await Line().join(*[(HINT, 1)] * 3, (HINT, 2), (HINT, 2), (HINT, 3))
    assert [member for _, member in await line.drain()] == [1, 2, 3, 1, 2, 1]


async def test_whoever_comes_during_a_members_turn_goes_before_that_members_next():
    line = await Line().join((TURN, 0), (TURN, 0), (TURN, 1))
    assert [member for _, member in await line.drain()] == [1, 0, 0]


async def test_the_computers_turns_are_never_turned_away():
    line = await Line().join(*[(TURN, 1)] * (MOST_IN_ALL + 1))
    assert len(await line.drain()) == MOST_IN_ALL + 1


async def test_a_stream_of_hints_does_not_starve_analysis():
    line = await Line().join((ANALYSIS, 2), *[(HINT, 1)] * MOST_PER_MEMBER)
    assert (await line.drain()).index((ANALYSIS, 2)) == MOST_HINTS_IN_A_ROW


async def test_one_members_backlog_turns_away_only_that_member_at_that_priority():
    line = await Line().join(*[(HINT, 1)] * MOST_PER_MEMBER, (HINT, 2), (TURN, 1))
    with pytest.raises(CoachBusy, match="your earlier requests"):
        await line.turnstile.enter(HINT, 1)
    assert len(await line.drain()) == MOST_PER_MEMBER + 2


async def test_the_whole_queue_is_bounded():
    line = await Line().join(*[(ANALYSIS, member) for member in range(MOST_IN_ALL)], (TURN, 1))
    with pytest.raises(CoachBusy, match="very busy"):
        await line.turnstile.enter(ANALYSIS, -1)
    assert len(await line.drain()) == MOST_IN_ALL + 1


async def test_someone_who_gives_up_frees_their_place():
    line = await Line().join(*[(HINT, 1)] * MOST_PER_MEMBER)
    for task in line.tasks:
        task.cancel()
    await asyncio.sleep(0)
    await line.join((HINT, 1))
    assert await line.drain() == [(HINT, 1)]


@pytest.mark.parametrize("admitted_first", [True, False])
async def test_giving_up_at_the_moment_of_admission_lets_the_next_in(admitted_first):
    line = await Line().join((HINT, 1), (HINT, 2))
    events = [line.turnstile.leave, line.tasks[0].cancel]
    for event in events if admitted_first else reversed(events):
        event()
    await line.tasks[1]
    assert line.served == [(HINT, 2)]
