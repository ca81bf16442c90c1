"""The most awkward files that the limits allow, or that they refuse last. Each is made at a share of its full size."""

import gzip
import random
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import cycle, islice

from bot.club.study.uploads import MAX_TURNS
from engine.formats import limits
from engine.formats.gammonview import XG_HEADER_BYTES, XG_RECORD_BYTES
from engine.formats.saved.sheet_builder import board_of
from engine.plays import legal_plays
from engine.position import BAR, STARTING_POSITION, Position

_MAT = b"7 point match\nGame 1\nLeft : 0   Right : 0\n"
_SGF = b"(;FF[4]GM[6]MI[length:7]"
_SMILE = b":)\n\x01"
_EMOJI = "🎲".encode()
_ANALYSIS = b"[lqab E ver 3 0.500533 0.136102 0.007258 0.137651 0.005141 0.001066 0C 0 1 0.000000 1]"
_TURNS_A_GAME = 50
_LONG_GAMES = MAX_TURNS // _TURNS_A_GAME


def _repeated(head: bytes, unit: bytes, most_bytes: int, share: float) -> bytes:
    return head + unit * int((most_bytes * share - len(head) - 1) / len(unit))


def _text(head: bytes, unit: bytes, share: float) -> bytes:
    return _repeated(head, unit, limits.MAX_TEXT_BYTES, share)


def _lines(line: bytes, most: int, share: float) -> bytes:
    most_bytes = min(limits.MAX_TEXT_BYTES, (most - _MAT.count(b"\n")) * len(line))
    return _repeated(_MAT, line, most_bytes, share)


def _games(cells_of_a_game: Callable[[random.Random], Sequence[str]], games: int, share: float) -> bytes:
    rng, lines = random.Random(0), ["0 point match"]
    for number in range(1, int(games * share) + 1):
        cells = cells_of_a_game(rng)
        rows = [f" 1) {left}    {right}" for left, right in zip(cells[::2], cells[1::2], strict=False)]
        lines += [f"Game {number}", "Left : 0   Right : 0", *rows]
    return "\n".join(lines).encode()


def _declared(position: Position) -> str:
    return f"21: Illegal play (;{';'.join(map(str, board_of(position.mine, position.theirs)))};0;0;)"


def _four_on_the_bar(rng: random.Random) -> list[str]:
    def position() -> Position:
        points = rng.sample(range(1, BAR), 6)
        mine, theirs = (dict(zip(side, (4, 4, 3), strict=True)) for side in (points[:3], points[3:]))
        return Position.of(mine | {BAR: 4}, {BAR - point: count for point, count in theirs.items()} | {BAR: 4})

    return [_declared(position()) for _ in range(limits.MAX_ILLEGAL_PLAYS)]


def _among_blots(plays: Iterable[str], _: random.Random) -> list[str]:
    """The opponent's sixes are blocked, so that the blots stay."""
    position = Position.of({7: 2, **dict.fromkeys([*range(8, 19), 20, 21], 1)}, {24: 2, 6: 5, 1: 8})
    return [_declared(position), *(cell for play in plays for cell in ("66:", play))]


def _legal_game(rng: random.Random, *, joins_steps: bool = False) -> list[str]:
    """Every position differs, and small rolls keep the game going."""
    position, cells = STARTING_POSITION, []
    for dice in islice(cycle([(2, 1), (3, 1), (3, 2)]), _TURNS_A_GAME):
        play = rng.choice(plays) if (plays := legal_plays(position, dice)) else None
        written = "" if not play else str(play) if joins_steps else " ".join(map(str, play.steps))
        cells.append(f"{dice[0]}{dice[1]}: {written}")
        position = (play.result if play else position).flipped()
    return cells


def _blots_then_turns(share: float) -> bytes:
    """The reasons for the first mistakes go through thousands of plays, while the most turns are open."""
    blots = _games(partial(_among_blots, ["21: 21/20 8/6", "21: 9/8 6/4"]), 1, 1)
    return blots + b"\n" + _games(_legal_game, _LONG_GAMES - 1, share).replace(b"Game 1\n", b"Game 0\n")


def _sgf(head: bytes, unit: bytes, tail: bytes, share: float) -> bytes:
    return _repeated(_SGF + head, unit, limits.MAX_BYTES - len(tail), share) + tail + b")"


def _xg(share: float) -> bytes:
    """Rolls that each list the most candidates, behind a thumbnail that fills the file."""
    match, game, move = (bytearray(XG_RECORD_BYTES) for _ in range(3))
    game[8], move[8], move[120] = 1, 3, 32
    records = zlib.compress(_repeated(bytes(match + game), bytes(move), limits.MAX_XG_BYTES, share))
    thumbnail = int(limits.MAX_BYTES * share) - XG_HEADER_BYTES - len(records)
    return (b"RGMH".ljust(20, b"\0") + thumbnail.to_bytes(4, "little")).ljust(
        XG_HEADER_BYTES + thumbnail, b"\0"
    ) + records


def _bgf(head: bytes, unit: bytes, count: int, share: float, tail: bytes = b"") -> bytes:
    return b'{"format":"BGF"}\n' + gzip.compress(head + unit * int(count * share) + tail, 1)


KINDS: dict[str, Callable[[float], bytes]] = {
    "games": partial(_lines, b"Game 1\n", limits.MAX_LINES),
    "length lines": partial(_lines, b"7 point match\n", limits.MAX_LINES),
    "rows of moves": partial(_lines, b"1) 31: 8/5 6/5     31: 8/5 6/5\n", MAX_TURNS // 2),
    "results": partial(_lines, b"      Wins 1 point\n", limits.MAX_ACTIONS),
    "score lines": partial(_text, _MAT, b"a : 0 " * 80 + b"\n"),
    "tags": partial(_lines, b'; [Event "Club night"]\n', limits.MAX_LINES),
    "blank lines": partial(_text, _MAT, b"\r\n"),
    "one line": partial(_text, _MAT + _EMOJI, b"31: 8/5 "),
    "position IDs": partial(_text, b"", b"4HPwATDgc/ABMA/"),
    "the most turns": partial(_games, _legal_game, _LONG_GAMES),
    "the most turns, with joined steps": partial(_games, partial(_legal_game, joins_steps=True), _LONG_GAMES),
    "four on the bar": partial(_games, _four_on_the_bar, limits.MAX_GAMES),
    "1-1 among many blots": partial(_games, partial(_among_blots, ["11: 8/7", "11: 7/8"] * 9), _LONG_GAMES),
    "the most turns, after mistakes among blots": _blots_then_turns,
    ".sgf, analysis": partial(_sgf, b"", b"\n;W[31hefe]A" + _ANALYSIS * 25, b""),
    ".sgf, short values": partial(
        _sgf, b"", (b"C[%b]" % _EMOJI).ljust(limits.MAX_BYTES // limits.MAX_SGF_VALUES + 1), b""
    ),
    ".sgf, spaces": partial(_sgf, b"", b" ", b""),
    ".sgf, one value of escapes": partial(_sgf, b"C[" + _EMOJI, b"\\]\0", b"]"),
    ".xg, candidates": _xg,
    ".bgf, dropped values": partial(_bgf, _SMILE + b"\xfa\x80a\xc0", b"\x40\xfa\xfb", limits.MAX_BGF_VALUES),
    ".bgf, kept values": partial(_bgf, _SMILE + b"\xf8", b"\xf8\xf8\xf9\xf9", limits.MAX_BGF_KEPT_VALUES // 2),
    ".bgf, floats": partial(_bgf, _SMILE + b"\xfa\x80a\xc0", b"\x40\x29" + bytes(10), limits.MAX_BGF_BYTES // 13),
    ".bgf, one text": partial(_bgf, _SMILE + b"\xe4" + _EMOJI, b"a", limits.MAX_BGF_BYTES - 10, tail=b"\xfc"),
    ".bgf, JSON of floats": partial(_bgf, b'{"analysis":[', b"0.5,", limits.MAX_BGF_VALUES - 10, tail=b"0]}"),
    ".bgf, JSON of keys": partial(_bgf, b"{", b'"luck":"a",', limits.MAX_BGF_VALUES - 10, tail=b'"a":0}'),
    ".bgf, JSON of kept values": partial(_bgf, b'{"games":[', b'{"to":[0.5]},', limits.MAX_BGF_KEPT_VALUES // 3),
}
