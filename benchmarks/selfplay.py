"""Matches of the computer against itself."""

from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from benchmarks.usage import cpu_seconds
from bot.coach.coach import Coach
from bot.model.levels import Level
from engine.actions import Action, Roll
from engine.color import Color
from engine.dice import SEED_BYTES, roll
from engine.match import Match
from engine.rules import apply, automatic_action
from engine.transcript import Game, Transcript, transcribe


@dataclass(frozen=True, slots=True)
class Reply:
    state: Match
    cpu_seconds: float


async def play_match(coach: Coach, level: Level, length: int, seed: int) -> tuple[Transcript, list[Reply]]:
    dice = partial(roll, seed.to_bytes(SEED_BYTES, "big"), 1)
    match = Match(length)
    log: list[tuple[Action, Match]] = []
    replies = []
    while not match.is_over:
        if not (action := automatic_action(match, dice)):
            start = await cpu_seconds(coach)
            action = await coach.decide(match, match.to_act, level, member=0)
            replies.append(Reply(match, await cpu_seconds(coach) - start))
        action = action or Roll(match.on_roll, dice(match.rolls + 1))
        match = apply(match, action)
        log.append((action, match))
    return transcribe(length, log), replies


def match_file(transcript: Transcript) -> bytes:
    """Just enough of the .mat format for GNU Backgammon to follow."""
    lines = [f" {transcript.length} point match"]
    for number, game in enumerate(transcript.games, 1):
        lines += ["", f" Game {number}", f" {f'White : {game.score.white}':<36}Red : {game.score.red}"]
        cells = _cells(game)
        rows = zip_longest(cells[::2], cells[1::2], fillvalue="")
        lines += [f"{row:3}) {white:<32}{red}" for row, (white, red) in enumerate(rows, 1)]
        lines.append(" " * (6 if game.winner is Color.WHITE else 38) + f"Wins {game.points} point")
    return "\n".join([*lines, ""]).encode()


def _cells(game: Game) -> list[str]:
    cells = [""] if game.turns[0].by is Color.RED else []
    for turn in game.turns:
        if turn.doubled:
            cells += [f" Doubles => {2 * turn.stakes.cube.value}", " Takes" if turn.taken else " Drops"]
        if turn.dice and (turn.play or turn is not game.turns[-1]):
            steps = " ".join(f"{step.source}/{step.target}" for step in (turn.play.steps if turn.play else ()))
            cells.append(f"{turn.dice[0]}{turn.dice[1]}: {steps}")
    return cells
