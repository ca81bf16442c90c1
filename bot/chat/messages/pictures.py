"""A board as a post's picture."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from bot.chat.transport.post import Picture
from bot.model.players import Preferences
from bot.render.board.alt_text import describe_board, describe_the_rest
from bot.render.board.diagram import draw_diagram
from bot.render.board.drawing import draw_board
from bot.render.board.scene import BoardStyle, Scene
from engine.text import Language, Words, laid_out


def style_of(preferences: Preferences) -> BoardStyle:
    return BoardStyle(preferences.own_side_bottom, preferences.home_left, preferences.high_contrast)


def board_picture(scene: Scene) -> Picture:
    async def draw(language: Language) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(_board_thread(), draw_board, scene, language)

    def as_text(language: Language) -> str:
        return language.word(laid_out("```\n{}\n```{}", draw_diagram(scene), describe_the_rest(scene)))

    return Picture(draw, describe_board(scene), as_text)


def drawn(draw: Callable[[Language], bytes], alt_text: Words) -> Picture:
    """Any picture but a board."""
    return Picture(lambda language: asyncio.to_thread(draw, language), alt_text)


@cache
def _board_thread() -> ThreadPoolExecutor:
    """One only: more would fight the event loop and the database for the GIL, and delay every answer."""
    return ThreadPoolExecutor(1, "boards")
