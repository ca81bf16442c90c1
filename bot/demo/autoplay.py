"""Two simulated members play a match: one types commands, the other taps buttons."""

import random
import re
from pathlib import Path

import discord
import simcord

from bot.demo.stage import Stage, buttons_of, menus_of, open_stage, text_of


async def run(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    async with open_stage(analysing=False) as stage:
        typist, tapper = stage.members
        await typist.slash(stage.channel, "challenge", opponent=tapper)
        await tapper.click(_latest(stage), label="Accept")
        while "wins the match" not in (text := text_of(_latest(stage))):
            if typist.mention in text:
                choices = await typist.autocomplete(stage.channel, "move", "play", "")
                await typist.slash(stage.channel, "move", play=random.choice(choices)["value"])
            else:
                await _tap(tapper, _latest(stage))
        await typist.slash(stage.channel, "leaderboard")
        saved = await _print_channel(stage, folder)
    print(f"Saved {saved} boards in {folder}")


def _latest(stage: Stage) -> discord.Message:
    return stage.channel.history()[-1]


async def _tap(member: simcord.MemberActor, board: discord.Message) -> None:
    if menus := menus_of(board):
        await member.select(board, [random.choice(menus[0].options).value], custom_id=menus[0].custom_id)
        return
    buttons = [each for each in buttons_of(board) if re.search("/|Confirm", each.label or "")]
    await member.click(board, custom_id=random.choice(buttons).custom_id)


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
