"""Sending a post in a form that Discord will take, whichever route it goes by."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.transport.failures import BLOCKED_BY_AUTOMOD, TOO_LARGE
from bot.chat.transport.post import Post
from bot.chat.transport.user_text import withheld
from bot.render.png import shrink_png

T = TypeVar("T")


async def with_fallbacks(post: Post, send: Callable[[Post], Awaitable[T]]) -> T:
    """If it is refused, once more: without users' text for AutoMod, or with a smaller picture for an upload limit."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if error.code in BLOCKED_BY_AUTOMOD:
            post = replace(post, text=withheld(post.text), footer=withheld(post.footer))
        elif error.code in TOO_LARGE and post.picture:
            png = await asyncio.to_thread(shrink_png, post.picture.png)
            post = replace(post, picture=replace(post.picture, png=png))
        else:
            raise
    return await send(post)
