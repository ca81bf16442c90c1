"""`backgammon health`: whether a running bot still hears from Discord, going by what it writes to its database."""

import argparse
import asyncio
import time

from bot.cli.command import CommandError, Commands
from bot.settings import Settings
from bot.store.backends import database_at
from bot.store.tables import heartbeats

LONGEST_SILENCE_SECONDS = 150
"""An idle gateway speaks about every 41 seconds. This leaves room for one reconnection."""


def register(commands: Commands) -> None:
    parser = commands.add_parser("health", help="fail unless the running bot has heard from Discord lately")
    parser.set_defaults(handler=_health)


def _health(_options: argparse.Namespace) -> None:
    settings = Settings.load()
    heard_at = asyncio.run(_heard_at(settings))
    for shard_id in settings.shards.ids:
        if not heard_at.get(shard_id):
            raise CommandError(f"unhealthy: shard {shard_id} has never heard from Discord")
        silence_seconds = max(0, time.time() - heard_at[shard_id])
        report = f"shard {shard_id} last heard from Discord {silence_seconds:.0f} s ago"
        if silence_seconds > LONGEST_SILENCE_SECONDS:
            raise CommandError(f"unhealthy: {report}")
        print(f"healthy: {report}")


async def _heard_at(settings: Settings) -> dict[int, float]:
    async with database_at(settings.database).visit() as db:
        beats = await heartbeats.every(db)
    return {beat.shard_id: beat.heard_at for beat in beats if beat.shard_count == settings.shards.count}
