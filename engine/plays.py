"""Every legal way to play a roll."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.dice import Dice, dice_to_play
from engine.notation import write_steps
from engine.position import BAR, HOME_POINTS, OFF, Position, unchecked_position
from engine.steps import Step


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn. `str(play)` is standard notation, which `parse_play` reads back."""

    steps: tuple[Step, ...]
    result: Position
    """The position afterwards, still from the mover's side."""

    def __str__(self) -> str:
        return write_steps(self.steps)


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """One play for each distinct result; empty if the roll is blocked."""
    return list(_remembered_plays(position, dice_to_play(dice)))


@lru_cache(maxsize=8)  # Reading a play, checking it and offering the next all ask the same.
def _remembered_plays(position: Position, dice: tuple[int, ...]) -> list[Play]:
    return longest_plays(position, dice)


# The search packs both sides' counts into one integer, a byte a place, so that a step is one addition
# and equal results meet in a dict. `steps.obstacle` states the same rules readably; a test compares them.
_SIDE = BAR + 1
_Boards = dict[int, tuple[Step, ...]]
_Move = tuple[int, int, int, Step, int, Step]


def longest_plays(position: Position, dice: tuple[int, ...]) -> list[Play]:
    """The plays that spend as many of `dice` (larger first) as any order allows."""
    start: _Boards = {int.from_bytes(position.mine + position.theirs, "little"): ()}
    found, spent = _spend(start, dice)
    if dice and dice[0] != dice[-1]:
        others, others_spent = _spend(start, dice[::-1])
        if others_spent > spent:
            found, spent = others, others_spent
        elif others_spent == spent == 2:
            found = others | found
    if not spent:
        return []
    plays = []
    for packed, steps in found.items():
        board = packed.to_bytes(2 * _SIDE, "little")
        plays.append(Play(steps, unchecked_position(board[:_SIDE], board[_SIDE:])))
    return plays


def _spend(boards: _Boards, dice: Iterable[int]) -> tuple[_Boards, int]:
    spent = 0
    for die in dice:
        after = _step_each(boards, _moves(die))
        if not after:
            break
        boards, spent = after, spent + 1
    return boards, spent


def _step_each(boards: _Boards, moves: tuple[tuple[_Move, ...], ...]) -> _Boards:
    after: _Boards = {}
    for packed, steps in boards.items():
        board = packed.to_bytes(2 * _SIDE, "little")
        rearmost = len(board[:_SIDE].rstrip(b"\0")) - 1
        # Any play can be made from the back forwards, so no other order is searched.
        highest = min(steps[-1][0], rearmost) if steps else rearmost
        for source, landing, change, step, hit_change, hit in moves[highest]:
            if not board[source]:
                continue
            if not landing:
                if rearmost <= HOME_POINTS and source in (step[2], rearmost):
                    after[packed + change] = (*steps, step)
            elif not board[landing]:
                if rearmost < BAR or source == BAR:
                    after[packed + change] = (*steps, step)
            elif board[landing] == 1 and (rearmost < BAR or source == BAR):
                after[packed + hit_change] = (*steps, hit)
    return after


@cache
def _moves(die: int) -> tuple[tuple[_Move, ...], ...]:
    """For each place, the moves of `die` from there and below."""
    moves: list[_Move] = []
    for source in range(1, BAR + 1):
        target = max(source - die, OFF)
        landing = _SIDE + BAR - target if target else 0
        change = 256**target - 256**source
        hit_change = change - 256**landing + 256 ** (_SIDE + BAR)
        step = Step(source, target, die, hits=False)
        moves.append((source, landing, change, step, hit_change, step._replace(hits=True)))
    return tuple(tuple(reversed(moves[:highest])) for highest in range(BAR + 1))
