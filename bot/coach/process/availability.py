"""Whether the evaluator can run on this machine, found out without loading it."""

import platform
from importlib.util import find_spec
from pathlib import Path

from engine.text import Text, say

# Translators: the evaluator is the program that judges positions. Its name is bgsage.
NOT_INSTALLED = say(
    "The computer opponent, hints and reviews are off, because their evaluator (bgsage) is not installed where this "
    "bot runs."
)
OLD_PROCESSOR = say(
    "The computer opponent, hints and reviews are off, because their evaluator (bgsage) needs AVX2 and FMA, which "
    "this bot's processor lacks."
)
CANNOT_START = say(
    "The computer opponent, hints and reviews are off for now, because their evaluator (bgsage) would not start. "
    "The bot's log says why."
)


def why_unavailable(cpu_info: Path = Path("/proc/cpuinfo")) -> Text | None:
    if not (find_spec("bgsage") and find_spec("bgbot_cpp")):
        return NOT_INSTALLED
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return None
    try:
        with cpu_info.open(encoding="ascii", errors="replace") as lines:
            flags = next((line.split() for line in lines if line.startswith("flags")), None)
    except OSError:
        # Other systems have no such list. There an old processor shows as a worker that cannot start.
        return None
    return OLD_PROCESSOR if flags and not {"avx2", "fma"} <= set(flags) else None
