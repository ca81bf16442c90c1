"""The coach with a real worker process."""

import asyncio
import os
import signal
import subprocess
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

import pytest

from bot.coach.coach import Coach
from bot.coach.errors import CoachFailed, CoachUnavailable
from bot.coach.process import availability
from bot.coach.process.ration import NOBODY
from bot.coach.process.turnstile import Priority
from bot.model.levels import Level
from engine.actions import Double
from engine.color import Color
from engine.transcript import Turn
from tests.coach import errands
from tests.coach.positions import WINS_26_OF_36, stakes, state

RED = Color.RED
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
FAILING = (sys.executable, "-c", "raise SystemExit(1)")


def ask(coach, errand, *arguments):
    return asyncio.create_task(coach.ask(Priority.TURN, 1, errand, *arguments))


async def written(path):
    async with asyncio.timeout(60):
        while not (path.exists() and path.read_text()):
            await asyncio.sleep(0.005)
    return path.read_text()


async def test_questions_are_answered_by_priority_from_a_worker_started_on_first_need(new_coach, tmp_path):
    coach, answered = new_coach(), []
    assert (coach.pids, coach.unavailable) == ([], None)
    busy = ask(coach, errands.wait_for, tmp_path / "started", tmp_path / "released")
    await written(tmp_path / "started")

    async def note(name, question):
        answer = await question
        answered.append(name)
        return answer

    questions = asyncio.gather(
        note("analysis", coach.analyse(Turn(RED, WINS_26_OF_36, stakes(RED, 7), dice=(2, 1)), member=1)),
        note("plays", coach.rank_plays(WINS_26_OF_36, (6, 5), stakes(RED, 7), RED, member=1)),
        note("cube", coach.advise_cube(WINS_26_OF_36, stakes(RED, 7), RED, member=1)),
        note("turn", coach.decide(state(RED, WINS_26_OF_36), RED, Level.WORLD_CLASS, member=1)),
    )
    await asyncio.sleep(0)
    # The answer to an abandoned question must not be handed to the next one.
    busy.cancel()
    (tmp_path / "released").touch()
    analysis, plays, cube, action = await questions
    assert answered == ["turn", "plays", "cube", "analysis"]
    assert (analysis.luck < 0, len(plays), cube.should_double, action) == (True, 1, True, Double(RED))


async def test_others_wait_neither_for_all_that_one_member_asks_nor_for_the_background(new_coach, tmp_path):
    coach, never = new_coach(), tmp_path / "never"
    stalled = [
        asyncio.create_task(coach.ask(priority, member, errands.wait_for, tmp_path / str(member), never))
        for priority, member in [*((each, 1) for each in Priority), (Priority.ANALYSIS, NOBODY)]
    ]
    async with asyncio.timeout(25):
        assert await coach.decide(state(RED, WINS_26_OF_36), RED, Level.WORLD_CLASS, member=2) == Double(RED)
        assert (await coach.advise_cube(WINS_26_OF_36, stakes(RED, 7), RED, member=2)).should_double
    assert not any(each.done() for each in stalled)
    await coach.close()
    await asyncio.gather(*stalled, return_exceptions=True)


@posix
@pytest.mark.slow
async def test_a_worker_killed_mid_request_or_idle_is_replaced(new_coach, tmp_path):
    coach = new_coach()
    question = ask(coach, errands.stall_once, tmp_path / "pid")
    first = int(await written(tmp_path / "pid"))
    os.kill(first, signal.SIGKILL)
    assert await question == "answered"
    [second] = coach.pids
    assert second != first
    os.kill(second, signal.SIGKILL)
    assert await ask(coach, errands.echo, 7) == 7


@pytest.mark.slow
async def test_a_worker_that_hangs_is_replaced(new_coach, tmp_path, caplog):
    assert await ask(new_coach(timeout_seconds=1.5), errands.stall_once, tmp_path / "pid") == "answered"
    assert "gave no answer" in caplog.text


@pytest.mark.slow
async def test_a_request_that_always_fails_does_so_alone(new_coach, caplog):
    coach = new_coach()
    with pytest.raises(CoachFailed):
        await ask(coach, errands.crash)
    with pytest.raises(CoachFailed):
        await ask(coach, errands.raise_error)
    assert "ValueError: a bug" in caplog.text
    assert (await ask(coach, errands.echo, 7), coach.unavailable) == (7, None)


@posix
async def test_the_worker_has_no_token_runs_nicely_and_ignores_ctrl_c(new_coach, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up-token")
    coach = new_coach()
    environment, niceness = await ask(coach, errands.surroundings)
    assert "made-up-token" not in environment.values()
    assert niceness == min(os.nice(0) + 5, 19)
    os.kill(pid := coach.pids[0], signal.SIGINT)
    assert (await ask(coach, errands.echo, 7), coach.pids) == (7, [pid])


async def test_closing_ends_the_worker_and_everything_waiting(new_coach, tmp_path):
    coach = new_coach()
    questions = [ask(coach, errands.stall_once, tmp_path / "pid"), ask(coach, errands.echo, 7)]
    await written(tmp_path / "pid")
    await coach.close()
    assert [type(each) for each in await asyncio.gather(*questions, return_exceptions=True)] == [CoachUnavailable] * 2
    assert not coach.pids


PARENT = """
import asyncio, pathlib, sys
from bot.coach.coach import Coach, Priority
from tests.coach import errands
coach = Coach()
assert not coach.unavailable and not {"bgsage", "bgbot_cpp", "numpy", "bot.coach.search"} & set(sys.modules)
asyncio.run(coach.ask(Priority.TURN, 1, errands.stall_once, pathlib.Path(sys.argv[1])))
"""


async def test_a_busy_worker_exits_when_the_bot_is_killed(new_coach, tmp_path):
    command = [sys.executable, "-c", PARENT, tmp_path / "pid"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stderr=subprocess.PIPE) as parent:
        try:
            await written(tmp_path / "pid")
        finally:
            parent.kill()
        # The worker shares this pipe, so it closes only when both have gone.
        assert parent.communicate(timeout=60) == (None, b"")


@pytest.mark.parametrize("command", [FAILING, ("no-such-interpreter",)])
async def test_a_worker_that_cannot_start_turns_the_coach_off(new_coach, command):
    coach = new_coach(command=command)
    with pytest.raises(CoachUnavailable, match="would not start"):
        await ask(coach, errands.echo, 7)
    assert "would not start" in str(coach.unavailable)


async def test_starting_is_tried_again_after_a_rest(new_coach):
    coach = new_coach(command=(command := list(FAILING)), rest_seconds=0)
    with pytest.raises(CoachUnavailable):
        await ask(coach, errands.echo, 7)
    command[1:] = ["-m", "bot.coach.search.worker"]
    assert await ask(coach, errands.echo, 7) == 7


async def test_an_absent_coach_says_why():
    coach = Coach.absent()
    with pytest.raises(CoachUnavailable, match="not installed"):
        await coach.advise_cube(WINS_26_OF_36, stakes(RED, 7), RED, member=1)
    assert not coach.pids
    await coach.close()


async def test_the_computer_is_not_asked_out_of_turn():
    with pytest.raises(ValueError, match="not waiting for white"):
        await Coach.absent().decide(state(RED, WINS_26_OF_36), Color.WHITE, Level.CASUAL, member=1)


@pytest.mark.parametrize(
    ("installed", "machine", "cpu_info", "reason"),
    [
        (False, "aarch64", "", availability.NOT_INSTALLED),
        (True, "x86_64", "flags : sse2 avx fma", availability.OLD_PROCESSOR),
        (True, "x86_64", "flags : sse2 avx2", availability.OLD_PROCESSOR),
        (True, "x86_64", "model : 1\nflags : avx2 fma", None),
        (True, "aarch64", "Features : asimd", None),
        (True, "AMD64", None, None),
    ],
)
def test_machines_that_cannot_run_it_are_recognised(monkeypatch, tmp_path, installed, machine, cpu_info, reason):
    for name in ("bgsage", "bgbot_cpp"):
        monkeypatch.setitem(sys.modules, name, module_from_spec(ModuleSpec(name, None)) if installed else None)
    monkeypatch.setattr("platform.machine", lambda: machine)
    if cpu_info is not None:
        (tmp_path / "cpuinfo").write_text(cpu_info)
    assert availability.why_unavailable(tmp_path / "cpuinfo") == reason


async def test_threads_take_short_turns_only_while_something_is_worked_out():
    coach, usual = Coach.absent(), sys.getswitchinterval()
    during = await asyncio.gather(*(coach.work_out(sys.getswitchinterval, member=1) for _ in range(2)))
    assert max(during) < usual == sys.getswitchinterval()


async def test_strangers_share_one_worker_that_comes_last_and_a_server_never_waits_for_it(new_coach, tmp_path):
    coach = new_coach()
    strangers = [
        asyncio.create_task(
            coach.for_strangers.ask(Priority.TURN, member, errands.wait_for, tmp_path / "a", tmp_path / "b")
        )
        for member in range(1, 9)
    ]
    await written(tmp_path / "a")
    assert len(coach.pids) == 1
    _, usual = await ask(coach, errands.surroundings)
    assert not any(each.done() for each in strangers)
    (tmp_path / "b").touch()
    await asyncio.gather(*strangers)
    _, theirs = await ask(coach.for_strangers, errands.surroundings)
    assert sys.platform == "win32" or theirs == 19 >= usual
