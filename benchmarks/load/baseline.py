"""The least that a bot can do for a turn: on any interaction, draw one board and post it with its buttons.

`python -m benchmarks.load.baseline PORT` runs it against the loopback Discord.
"""

import asyncio
import os
import random
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import cycle
from typing import Any

import discord
from discord import ui

from bot.render.board.alt_text import describe_board
from bot.render.board.drawing import draw_board
from bot.render.board.scene import Scene
from engine.color import Color
from engine.draft import Draft
from engine.plays import legal_plays
from engine.position import STARTING_POSITION
from harness.boards import plausible_play
from harness.launcher import point_at_loopback

_GAMES = 10


def _boards() -> Iterator[tuple[Scene, str, list[str]]]:
    """Scenes from whole games, with their alt text and button labels, so that no click pays for those."""
    rng = random.Random(0)
    for _ in range(_GAMES):
        scene = Scene(STARTING_POSITION, Color.WHITE)
        while scene.position.flipped().pips:
            position, mover, dice = scene.position, scene.viewer, (rng.randint(1, 6), rng.randint(1, 6))
            scene = Scene(position, mover, dice=dice, arrows=scene.arrows, arrows_by=mover.opponent)
            labels = [str(step) for step in Draft.begin(position, dice).next_steps()]
            yield scene, describe_board(scene), [*labels[:19], "Resign…"]
            play = plausible_play(position, dice, rng) if legal_plays(position, dice) else None
            scene = Scene(
                (play.result if play else position).flipped(), mover.opponent, arrows=play.steps if play else ()
            )


class _Baseline(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        boards = list(_boards())
        random.Random(0).shuffle(boards)
        self._boards = cycle(boards)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        scene, alt_text, labels = next(self._boards)
        file = discord.File(BytesIO(await asyncio.to_thread(draw_board, scene)), "board.png", description=alt_text)
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.TextDisplay("Somebody played."))
        view.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png", description=alt_text)))
        view.add_item(ui.TextDisplay("Somebody to play."))
        buttons: list[ui.Button[Any]] = [ui.Button(label=label, custom_id=str(n)) for n, label in enumerate(labels)]
        for start in range(0, len(buttons), 4):
            view.add_item(ui.ActionRow(*buttons[start : start + 4]))
        view.stop()
        await interaction.response.send_message(view=view, file=file)


if __name__ == "__main__":
    point_at_loopback(sys.argv[1])
    _Baseline().run(os.environ["DISCORD_TOKEN"])
