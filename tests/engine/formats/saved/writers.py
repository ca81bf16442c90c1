"""Matches written as eXtreme Gammon and BGBlitz lay them out, for the cases that the samples do not have."""

import gzip
import json
import struct
import zlib

from engine.color import Color
from engine.formats.saved.sheet_builder import board_of
from engine.match import Ending
from engine.position import STARTING_POSITION
from tests.support.data import DATA

SIGNS = {Color.WHITE: 1, Color.RED: -1}
START = board_of(STARTING_POSITION.mine, STARTING_POSITION.theirs)


def sample(suffix):
    return (DATA / "other-formats" / f"match.{suffix}").read_bytes()


def misread(name):
    return (DATA / "misread" / name).read_bytes()


def record(kind, *fields):
    """Each field is an offset, a struct format and its values."""
    data = bytearray(2560)
    data[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", data, offset, *values)
    return bytes(data)


def xg_match(length, names=("Left", "Right"), *, crawford=True, jacoby=False, beavers=False, cube_power=10):
    left, right = (name.encode("utf-16-le") for name in names)
    rules = (100, "3?", crawford, jacoby, beavers)
    return record(0, (92, "i", length or 99999), rules, (612, "i", cube_power), (880, "258s258s", left, right))


def xg_game(score=(0, 0), *, crawford=False, start=START):
    return record(1, (12, "2i?26b", *score, crawford, *start))


def xg_double(by, *answers):
    return record(2, (12, "5i", SIGNS[by], 1, *[*answers, -1, -1, -1][:3]))


def xg_cube_decision(by, position, *, cube=0, doubled=False):
    """`position` is White's. `cube` is the power of two, with its owner's sign."""
    board = board_of(position.mine, position.theirs)
    return record(2, (12, "6i26b", SIGNS[by], doubled, -1, -1, -1, cube, *board))


def xg_move(by, dice, before, after, legs=(), *, illegal=False, cube=0):
    """Both positions are the mover's. With no `after`, the roll was not played."""
    seen = before if by is Color.WHITE else before.flipped()
    boards = [*board_of(seen.mine, seen.theirs), *(board_of(after.mine, after.theirs) if after else [0] * 26)]
    steps = [*(point - 1 for leg in legs for point in leg), *[-1] * 8][:8]
    return record(3, (9, "52b", *boards), (64, "12i", SIGNS[by], *steps, *dice, cube), (2480, "i", 2 * illegal))


def xg_result(winner, points):
    return record(4, (24, "2i", SIGNS[winner], points))


def xg_file(*records):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(b"".join(records), 1)


def as_xg(transcript):
    stakes = transcript.turns[0].stakes
    records = [xg_match(transcript.length, jacoby=stakes.jacoby, beavers=stakes.beavers)]
    for game in transcript.games:
        records.append(xg_game(game.score.both, crawford=any(turn.stakes.crawford for turn in game.turns)))
        for turn in game.turns:
            if turn.doubled:
                answer = [] if turn.taken is None else [int(_takes(game, turn))]
                records.append(xg_double(turn.by, *[2] * turn.beavers, *answer))
            if turn.dice:
                after = turn.play.result if turn.play else turn.position
                records.append(xg_move(turn.by, turn.dice, turn.position, after, _legs(turn)))
        if game.winner:
            records.append(xg_result(game.winner, game.points))
    return xg_file(*records)


def bgf_move(by, red, green=7, legs=()):
    sources, targets = zip(*[*legs, *[(-1, -1)] * 4][:4], strict=True)
    return {"player": -SIGNS[by], "red": red, "green": green, "from": [*sources], "to": [*targets], "luck": None}


def bgf_game(*moves, score=(0, 0), points=0, **fields):
    initial = {"cube": 1, "points": [*reversed(START[1:25]), 0, 0, 0, 0]}
    game = {"scoreGreen": score[0], "scoreRed": score[1], "wonPoints": points, "initial": initial, "moves": [*moves]}
    return game | fields


def bgf_match(length, *games, **fields):
    return {"matchlen": length, "nameGreen": "Left", "nameRed": "Right", "cubeLimit": -1, "games": [*games]} | fields


def bgf_file(body, *, compress=True):
    header = {"format": "BGF", "version": "1.0", "compress": compress, "useSmile": body.startswith(b":)")}
    return json.dumps(header).encode() + b"\n" + (gzip.compress(body, 1) if compress else body)


def as_bgf(transcript):
    games = []
    for game in transcript.games:
        moves = []
        for turn in game.turns:
            players = [turn.by, turn.by.opponent] * 2
            if turn.doubled:
                moves += [bgf_move(by, 1) for by in players[: turn.beavers + 1]]
            if turn.taken is not None:
                moves.append(bgf_move(players[turn.beavers + 1], 2 if _takes(game, turn) else 3))
            if turn.play:
                moves.append(bgf_move(turn.by, *turn.dice, _legs(turn)))
            elif turn.dice:
                moves.append(bgf_move(turn.by, 5, legs=[turn.dice]))
        if game.winner:
            moves.append(bgf_move(game.winner, 4))
        games.append(bgf_game(*moves, score=game.score.both, points=game.points))
    stakes = transcript.turns[0].stakes
    return bgf_file(smile(bgf_match(transcript.length, *games, useJacoby=stakes.jacoby, useBeaver=stakes.beavers)))


def smile(value):
    return b":)\n\x00" + _smile(value)


def _smile(value):
    match value:
        case None | False | True:
            return {None: b"\x21", False: b"\x22", True: b"\x23"}[value]
        case int():
            number = 2 * value if value >= 0 else -2 * value - 1
            groups = [number >> shift & 0x7F for shift in range(6, number.bit_length(), 7)]
            return bytes([0xC0 + number] if number < 32 else [0x24, *reversed(groups), 0x80 | number & 0x3F])
        case str():
            text = value.encode()
            if len(text) > 64:
                return b"\xe4" + text + b"\xfc"
            return bytes([len(text) + (0x3F if value.isascii() else 0x7E)]) + text if text else b"\x20"
        case list():
            return b"\xf8" + b"".join(map(_smile, value)) + b"\xf9"
    pairs = (bytes([0x7F + len(key)]) + key.encode() + _smile(each) for key, each in value.items())
    return b"\xfa" + b"".join(pairs) + b"\xfb"


def _takes(game, turn):
    """A beaver counts as a take, even if the doubler then passes."""
    return turn.taken and not (game.ending is Ending.PASSED and turn is game.turns[-1])


def _legs(turn):
    return [(step.source, step.target) for step in turn.play.steps] if turn.play else []
