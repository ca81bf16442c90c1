"""Telling Discord of the commands, and of where each is offered."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import count
from typing import Any

import discord
from discord import app_commands

from bot.chat.commands.describing import Translator
from bot.chat.transport.failures import DISCORD_ERRORS, describe, may_pass
from bot.model.backoff import Backoff

logger = logging.getLogger(__name__)

Portable = app_commands.Command[Any, ..., None] | app_commands.ContextMenu

_BACKOFF = Backoff(first_seconds=5, retries=14)


async def register(tree: app_commands.CommandTree[Any], portable: Sequence[Portable]) -> None:
    """`portable` are the commands to offer outside servers too. Nothing waits for this, so discord.py may."""
    application = tree.client.application
    for_accounts = bool(portable and application.user_integration_config)
    for each in portable:
        each.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_accounts)
        each.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=for_accounts
        )
    if for_accounts:
        link = discord.utils.oauth_url(application.id, scopes=("applications.commands",))
        logger.info("Add the bot to your own account, to play in any chat: %s&integration_type=1", link)
    elif portable:
        logger.warning(
            "User installs are off, so friends cannot play without a server. To turn them on, open your application in "
            "the Developer Portal, tick User Install on its Installation page, and start the bot again. "
            "To serve only servers, set BACKGAMMON_PLAY_ANYWHERE=off."
        )
    await tree.set_translator(Translator())
    await _sync(tree)


async def _sync(tree: app_commands.CommandTree[Any]) -> None:
    for failures in count():
        try:
            await tree.sync()
        except DISCORD_ERRORS as error:
            if not may_pass(error) or (wait := _BACKOFF.retry_at(0, failures)) is None:
                raise
            logger.warning("the commands are not registered yet (%s)", describe(error))
            await asyncio.sleep(wait)
        else:
            return
