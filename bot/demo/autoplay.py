"""Two simulated members play a match: one types commands, the other taps buttons."""

import random
import re
from pathlib import Path

import simcord

from bot.chat.messages import routes
from bot.chat.transport.routing import Route, Target
from bot.demo.stage import READING_SECONDS, Stage, buttons_of, menus_of, open_stage, text_of
from bot.store.tables import matches


async def run(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    async with open_stage() as stage:
        typist, tapper = stage.organisers
        await typist.slash(stage.channel, "challenge", opponent=tapper)
        await _tap(stage, tapper, routes.ACCEPT_CHALLENGE)
        while record := await matches.live_in(stage.bot.club.db, stage.channel.id):
            if record.players[record.state.awaited].user_id == typist.id:
                choices = await typist.autocomplete(stage.channel, "move", "play", "")
                await typist.slash(stage.channel, "move", play=random.choice(choices)["value"])
            else:
                await _tap(stage, tapper, routes.CONFIRM, routes.STEP)
        await typist.slash(stage.channel, "leaderboard")
        saved = await _print_channel(stage, folder)
    print(f"Saved {saved} boards in {folder}")


async def _tap(stage: Stage, member: simcord.MemberActor, *wanted: Route[...]) -> None:
    """Any button of the last message that has the first of those routes to be found there."""
    await stage.env.advance_time(READING_SECONDS)
    message = stage.channel.history()[-1]
    if menus := menus_of(message):
        await member.select(message, [random.choice(menus[0].options).value], custom_id=menus[0].custom_id)
        return
    targets = [Target.read(each.custom_id or "") for each in buttons_of(message) if not each.disabled]
    fitting = next(found for route in wanted if (found := list(filter(route.fits, targets))))
    await member.click(message, custom_id=str(random.choice(fitting)))


async def _print_channel(stage: Stage, folder: Path) -> int:
    saved = 0
    for message in stage.channel.history():
        print(re.sub(r"\*\*|`|\\|^(###|-#) ", "", text_of(message), flags=re.MULTILINE))
        for attachment in message.attachments:
            saved += 1
            path = folder / f"board-{saved:03}.png"
            path.write_bytes(await attachment.read())
            print(f"[{path}]")
        print()
    return saved
