"""`backgammon doctor`: whether the bot could run here. It changes nothing and never contacts Discord."""

import asyncio
from io import BytesIO

from bot.cli.command import CommandError, Commands
from bot.model.errors import StoreError
from bot.settings import Settings, SettingsError
from bot.store.backends import database_at
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.stakes import Stakes


class _Note(Exception):
    """Worth knowing, but the bot runs all the same."""


def register(commands: Commands) -> None:
    parser = commands.add_parser("doctor", help="check settings, database, evaluator and drawing, offline")
    parser.set_defaults(handler=lambda _options: asyncio.run(_examine()))


async def _examine() -> int:
    checks = {"settings": _settings, "database": _database, "evaluator": _evaluator, "drawing": _drawing}
    failed = False
    for subject, check in checks.items():
        try:
            verdict, finding = "ok", await check()
        except _Note as note:
            verdict, finding = "note", str(note)
        except (CommandError, SettingsError, StoreError) as error:
            verdict, finding = "FAIL", str(error)
        except Exception as error:  # A broken installation can raise anything, and the other checks still count.
            verdict, finding = "FAIL", f"{type(error).__name__}: {error}"
        print(f"{verdict:<5} {subject:<10} {' '.join(finding.splitlines())}")
        failed |= verdict == "FAIL"
    return int(failed)


async def _settings() -> str:
    settings = Settings.load()
    settings.require_token()
    shards = settings.shards
    share = f"; this process runs {len(shards.ids)} of {shards.count} shards" if shards.count > 1 else ""
    return f"a token is set; only Discord can say whether it is valid{share}"


async def _database() -> str:
    try:
        settings = Settings.load()
    except SettingsError:
        raise _Note("not checked until the settings can be read") from None
    finding = await database_at(settings.database).check()
    if settings.database_note:
        raise _Note(f"{finding}. {settings.database_note}")
    return finding


async def _evaluator() -> str:
    from bot.coach.coach import Coach
    from bot.coach.errors import CoachError

    coach = Coach()
    try:
        if coach.unavailable:
            raise _Note(str(coach.unavailable))
        best, *_ = await coach.rank_plays(STARTING_POSITION, (3, 1), Stakes(1), Color.WHITE, member=0)
    except CoachError:
        raise CommandError("bgsage is installed but gives no answer: reinstall it, or remove it") from None
    finally:
        await coach.close()
    if str(best.play) != "8/5 6/5":
        raise CommandError(f"bgsage opens 3-1 with {best.play}, which is wrong: reinstall it")
    return f"bgsage opens 3-1 with {best.play}"


async def _drawing() -> str:
    from PIL import Image

    from bot.render.board.drawing import draw_board
    from bot.render.board.scene import Scene

    png = draw_board(Scene(STARTING_POSITION, Color.WHITE, dice=(3, 1)))
    with Image.open(BytesIO(png)) as picture:
        picture.load()
        return f"a {picture.width}x{picture.height} board takes {len(png) // 1000} kB"
