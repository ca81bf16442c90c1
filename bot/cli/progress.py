"""A progress bar for the commands that copy a database."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from bot.store.database import Progress

_LAYOUT = "{l_bar}{bar}| {elapsed}<{remaining}"


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    # `disable=None` shows the bar only on a terminal.
    with tqdm(desc=title, bar_format=_LAYOUT, delay=0.2, leave=False, disable=None) as bar:

        def update(steps: int, total: int) -> None:
            bar.total = total
            bar.update(steps)

        yield update
