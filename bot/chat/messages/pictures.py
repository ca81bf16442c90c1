"""A board as a post's picture."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from bot.chat.transport.post import Picture
from bot.model.players import Preferences
from bot.render.board.alt_text import describe_board, describe_the_rest
from bot.render.board.diagram import draw_diagram
from bot.render.board.drawing import draw_board
from bot.render.board.scene import BoardStyle, Scene


def style_of(preferences: Preferences) -> BoardStyle:
    return BoardStyle(preferences.own_side_bottom, preferences.home_left, preferences.high_contrast)


async def board_picture(scene: Scene) -> Picture:
    png = await asyncio.get_running_loop().run_in_executor(_board_thread(), draw_board, scene)
    return Picture(png, describe_board(scene), lambda: f"```\n{draw_diagram(scene)}\n```{describe_the_rest(scene)}")


@cache
def _board_thread() -> ThreadPoolExecutor:
    """One only: more would fight the event loop and the database for the GIL, and delay every answer."""
    return ThreadPoolExecutor(1, "boards")
