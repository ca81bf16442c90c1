"""A public list of players, in as many messages as it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.messages.words import pings
from bot.chat.transport.post import Post, Row
from bot.model.players import Player

_ROOM = 2000
"""Users' text is measured here with its marks, so a post fits with the names or with what stands in for them."""
_MOST_PINGS = 50


class Line(NamedTuple):
    text: str
    pinged: Sequence[Player] = ()


def in_posts(
    head: str, lines: Sequence[Line], key: str, *, separator: str = "\n", rows: Sequence[Row] = ()
) -> list[Post]:
    """Each begins with `head`, and pings those of its own lines. No lines make no post."""
    batches: list[list[Line]] = []
    room = 0
    for line in lines:
        if (size := len(line.text) + len(separator)) > room or len(batches[-1]) == _MOST_PINGS:
            batches.append([])
            room = _ROOM - len(head)
        batches[-1].append(line)
        room -= size
    return [
        Post(
            f"{head}\n{separator.join(line.text for line in batch)}".lstrip(),
            rows=rows,
            pings=pings(*(player for line in batch for player in line.pinged), by=None),
            name=f"{key}-{number}",
        )
        for number, batch in enumerate(batches)
    ]
