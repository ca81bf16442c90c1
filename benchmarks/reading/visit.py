"""One member's `/review` of one file, and then each of the viewer's buttons, at a bot that has just started."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reading import probe
from harness.entries import HOLDING, is_one_of
from harness.hosting import connected, errors_in
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Message
from harness.loopback.server import Discord
from harness.process import Process

_PATIENCE_SECONDS = 120
_PROGRESS_BAR = re.compile("[▰▱]")
_FIRST_FILE = b"1 point match\nGame 1\nLeft : 0   Right : 0\n1) 31: 8/5 6/5    42: 8/4 6/4\n2) 65: 24/13"
_BUTTONS = {
    "the worst mistakes": "view:.*:0",
    "the next mistake": "view:.*:6",
    "the best play": "view:.*:10",
    "the next turn": "view:.*:3",
    "more": "view:.*:11",
    "one side alone": "view:.*:7",
    "the next game": "view:.*:4",
    "flipping": "view:.*:9",
    "the summary": "file-page:.*:0",
}
"""By their custom ids. The last number of the viewer's tells its buttons apart."""


@dataclass(frozen=True, slots=True)
class Visit:
    reading_seconds: float
    """Until the first word on the file: a refusal, or that its analysis has begun."""
    button_seconds: list[float]
    stall_seconds: float
    added_bytes: int


async def visit(content: bytes) -> Visit:
    with TemporaryDirectory() as folder:
        async with Discord(validates=False).serving() as discord:
            channel = discord.add_channel(discord.add_guild())
            async with connected(discord, Path(folder), module=probe.__name__) as bot:
                # The first loads the fonts and the sprites, which any bot that has been up for a while holds.
                for file in (_FIRST_FILE, content):
                    measure = _measuring(bot)
                    asked = await discord.upload(discord.add_user(), channel, "review", file)
                    presses = await _press_each_button(discord, asked)
                stall_seconds, added_bytes = measure()
    if problems := errors_in(bot.output) + discord.faults:
        raise RuntimeError(f"the bot failed on a file: {problems[:5]}")
    assert asked.answered_at
    return Visit(asked.answered_at - asked.sent_at, presses, stall_seconds, added_bytes)


async def _press_each_button(discord: Discord, asked: Interaction) -> list[float]:
    """The seconds that each took. A file that is refused has none."""
    page, seconds = await last_word(asked), []
    for name, custom_id in _BUTTONS.items():
        if button := next((each for each in page.controls if re.fullmatch(custom_id, each["custom_id"])), None):
            click = await discord.click(asked.user, page, button)
            if not (page := await last_word(click)).controls:
                raise RuntimeError(f"the button for {name} was refused: {page.text}")
            seconds.append(time.perf_counter() - click.sent_at)
    return seconds


async def last_word(interaction: Interaction) -> Message:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not interaction.messages or _is_waiting(interaction.messages[-1]):
            await asyncio.sleep(0.005)
    return interaction.messages[-1]


def _is_waiting(message: Message) -> bool:
    return is_one_of(message.text, HOLDING) or bool(_PROGRESS_BAR.search(message.text) and not message.controls)


def _measuring(bot: Process) -> Callable[[], tuple[float, int]]:
    """Gives the longest stall and the most added memory since. Linux keeps the peak, so no brief one is missed."""
    process = Path(f"/proc/{bot.pid}")

    def peak_bytes() -> int:
        return 1024 * int(re.findall(r"VmHWM:\s*([0-9]+)", (process / "status").read_text())[0])

    def measure() -> tuple[float, int]:
        stalls = re.findall(f"{probe.STALLED}([0-9.]+)", bot.output[printed:])
        return max(map(float, stalls), default=0), peak_bytes() - before

    (process / "clear_refs").write_text("5")  # The peak starts again from the present size.
    printed, before = len(bot.output), peak_bytes()
    return measure
