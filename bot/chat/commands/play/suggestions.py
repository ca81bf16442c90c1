"""The legal plays that fit what a player has typed so far."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.chat.commands.play.local_words import in_english_so_far
from bot.chat.messages.play.move_buttons import in_board_order
from engine import Play, PlayError, Position, legal_plays, parse_play
from engine.dice import Dice
from engine.errors import AmbiguousPlay, IncompletePlay
from engine.typed import normalized


def suggest(position: Position, dice: Dice, typed: str) -> list[Play]:
    """What the text already means comes first, then plays with moves that begin like the typed ones."""
    typed = in_english_so_far(typed)
    meant: tuple[Play, ...] = ()
    try:
        meant = (parse_play(position, dice, typed),)
    except IncompletePlay as incomplete:
        meant = incomplete.completions
    except AmbiguousPlay as ambiguous:
        meant = ambiguous.candidates
    except PlayError:
        pass
    try:
        beginnings = _beginnings(normalized(typed))
    except PlayError:
        return []
    alike = [play for play in legal_plays(position, dice) if _fits(play, beginnings)]
    return list(dict.fromkeys([*_sorted(meant), *_sorted(alike)]))


def _sorted(plays: Iterable[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: in_board_order(play.steps))


def _beginnings(text: str) -> list[str]:
    points = [{"25": "bar", "0": "off"}.get(word, word) for word in re.findall(r"\d+|[a-z]+", text)]
    points = [point for point in points if point not in ("to", "and", "then")]
    moves = ["/".join(points[start : start + 2]) for start in range(0, len(points), 2)]
    if len(points) % 2 and text.endswith("/"):
        moves[-1] += "/"
    return moves


def _fits(play: Play, beginnings: list[str]) -> bool:
    moves = Counter(map(str, play.steps)) | Counter(str(play).split())
    return all(
        sum(count for move, count in moves.items() if move.startswith(beginning)) >= times
        for beginning, times in Counter(beginnings).items()
    )
