"""What Discord's errors mean."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

logger = logging.getLogger(__name__)


class OutOfReach(Exception):
    """The bot can only answer in that channel, and has nothing to answer. No request was made."""


DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, OutOfReach)
"""Every way that a request to Discord can fail, timeouts included."""

TOO_LARGE = (40005, 50045)
UPLOADS_LIMITED = 400001
TOO_MANY_EDITS = 30046
"""Of old messages. It is the one 429 that no wait cures."""
MESSAGE_UNUSABLE = (10008, TOO_MANY_EDITS, 50083)
"""Deleted, too old to edit again, or in an archived thread: a new message cures each."""
DM_REFUSED = (10013, 50007, 50278)
"""The account is gone, takes no DMs, or shares no server with the bot."""
BLOCKED_BY_AUTOMOD = (200000, 200001)
_OUR_FAULT = (40060, 50006, 50035)
"""Answered twice (or two processes share a token), an empty message, a bad payload."""


def is_our_fault(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _OUR_FAULT


def may_pass(error: BaseException) -> bool:
    """Whether trying later could work. Repeating any other refusal only counts towards a ban."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return not isinstance(error, OutOfReach)


def may_have_worked(error: BaseException) -> bool:
    """Whether the request could have taken effect all the same."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500
    return not isinstance(error, discord.RateLimited | OutOfReach)


@contextmanager
def if_possible(what: str) -> Iterator[None]:
    """For tidying up: a refusal that will stand is noted and let go, and a failure that may pass is raised."""
    try:
        yield
    except DISCORD_ERRORS as error:
        if may_pass(error) and getattr(error, "code", None) not in MESSAGE_UNUSABLE:
            raise
        logger.log(logging.ERROR if is_our_fault(error) else logging.INFO, "%s: given up (%s)", what, describe(error))


def describe(error: BaseException) -> str:
    """A failure for the log, without its URL, which may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
