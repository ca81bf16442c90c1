"""A public list of players, in as many messages as it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.messages.words import headed, pings
from bot.chat.transport.post import SIGNATURE_LENGTH, Post, Row
from bot.language.spoken import longest
from bot.model.players import Player
from engine.text import Text, Words, joined, laid_out

_ROOM = 2000 - SIGNATURE_LENGTH
"""Users' text is measured here with its marks, so a post fits with the names or with what stands in for them."""
_MOST_PINGS = 50


class Line(NamedTuple):
    text: Words
    pinged: Sequence[Player] = ()


def in_posts(
    head: Words, lines: Sequence[Line], key: str, *, separator: str = "\n", rows: Sequence[Row] = ()
) -> list[Post]:
    """Each begins with `head`, and pings those of its own lines. No lines make no post.

    They split alike in every language. The first is named `key`, so that a retry finds it however many there are then.
    """
    batches: list[list[Line]] = []
    room = 0
    for line in lines:
        if (size := longest(line.text) + len(separator)) > room or len(batches[-1]) == _MOST_PINGS:
            batches.append([])
            room = _ROOM - longest(head)
        batches[-1].append(line)
        room -= size
    return [
        Post(
            joined("\n", [head, joined(separator, (line.text for line in batch))]),
            rows=rows,
            pings=pings(*(player for line in batch for player in line.pinged), by=None),
            name=f"{key}-{number}" if number else key,
        )
        for number, batch in enumerate(batches)
    ]


def counted(label: Text, names: Sequence[Words]) -> Text:
    return headed(laid_out("{} ({})", label, len(names)), joined(", ", names))
