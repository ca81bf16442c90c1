"""What a board costs to draw and encode, beside a plain RGB save of the same picture."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

from PIL import Image

from benchmarks.report import Report
from bot.render.board.drawing import draw_board
from bot.render.board.scene import BoardStyle, Scene
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import Dice, dice_to_play
from engine.position import BAR, OFF, STARTING_POSITION, Position
from engine.steps import Step, obstacle, take_step

_SCENES = 600
_TURNS_PER_GAME = 120

_FIRST_DRAW = """
import time
from bot.render.board.drawing import draw_board
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION
start = time.perf_counter()
draw_board(Scene(STARTING_POSITION, Color.WHITE, dice=(3, 1)))
print(time.perf_counter() - start)
"""


def run(report: Report) -> None:
    """Each scene is drawn once and nothing is warmed up, so the figures include filling the caches."""
    draw_ms, plain_ms, sizes_kb, plain_kb = [], [], [], []
    for scene in islice(_scenes(random.Random(1)), _SCENES):
        start = time.perf_counter()
        png = draw_board(scene)
        draw_ms.append((time.perf_counter() - start) * 1000)
        sizes_kb.append(len(png) / 1000)

        picture, file = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
        start = time.perf_counter()
        picture.save(file, "PNG")
        plain_ms.append((time.perf_counter() - start) * 1000)
        plain_kb.append(file.tell() / 1000)

    report.figure("draw and encode, median", statistics.median(draw_ms), "ms")
    report.figure("draw and encode, mean", statistics.mean(draw_ms), "ms")
    report.figure("plain RGB save alone, mean", statistics.mean(plain_ms), "ms")
    report.at_most("time against the plain save", sum(draw_ms) / sum(plain_ms), 0.4)
    report.figure("board, mean", statistics.mean(sizes_kb), "kB")
    report.figure("plain RGB save, mean", statistics.mean(plain_kb), "kB")
    report.at_most("largest board", max(sizes_kb), 60, "kB")
    report.at_most("first draw of a process", _first_draw_ms(), 1000, "ms")


def _first_draw_ms() -> float:
    return 1000 * float(subprocess.check_output([sys.executable, "-c", _FIRST_DRAW], cwd=Path(__file__).parents[1]))


def _scenes(rng: random.Random) -> Iterator[Scene]:
    """The turns of endless random games, in every style."""
    while True:
        position, viewer = STARTING_POSITION, Color.WHITE
        score = ByColor(rng.randrange(7), rng.randrange(7))
        cube = rng.choice([None, Cube(), Cube(2, Color.WHITE), Cube(4, Color.RED)])
        arrows: tuple[Step, ...] = ()
        for _ in range(_TURNS_PER_GAME):
            dice = (rng.randint(1, 6), rng.randint(1, 6))
            style = BoardStyle(rng.random() < 0.5, rng.random() < 0.5, rng.random() < 0.5)
            yield Scene(
                position,
                viewer,
                score,
                7,
                cube=cube,
                dice=dice,
                arrows=arrows,
                arrows_by=viewer.opponent,
                style=style,
            )
            arrows, position = _random_steps(rng, position, dice)
            if position.rearmost == OFF:
                break
            position, viewer = position.flipped(), viewer.opponent


def _random_steps(rng: random.Random, position: Position, dice: Dice) -> tuple[tuple[Step, ...], Position]:
    steps = []
    for die in dice_to_play(dice):
        if sources := [source for source in range(1, BAR + 1) if obstacle(position, source, die) is None]:
            step, position = take_step(position, rng.choice(sources), die)
            steps.append(step)
    return tuple(steps), position
