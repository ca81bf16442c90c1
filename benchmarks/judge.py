"""GNU Backgammon at its default 2-ply, as the judge of plays and the yardstick of time."""

import json
import math
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.coach.advice import Chances, CubeAdvice
from bot.coach.analysis import Grade, PlayGrade, TurnAnalysis
from bot.coach.search.grading import TRIVIAL_SPREAD, with_cube
from engine.match import Match
from engine.transcript import Transcript, Turn

NO_GNUBG = "GNU Backgammon is needed: install the gnubg package"
_SCRIPT = Path(__file__).with_name("_inside_gnubg.py")
_UNKNOWN_CHANCES = Chances(0.5, 0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Verdict:
    analyses: list[TurnAnalysis]
    """GNU Backgammon's losses and luck, with decisions counted by our convention. Nothing else is filled in."""
    cpu_seconds: float
    """Of `analyse match` alone."""


def find_gnubg() -> str | None:
    # Debian installs it outside the path that scripts are given.
    return shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def analyse_match(match_file: bytes, transcript: Transcript) -> Verdict:
    games = [[_conditions(turn) for turn in game.turns] for game in transcript.games]
    answer = _run({"games": games}, match_file)
    analyses = []
    for index, game in enumerate(transcript.games):
        found = answer["games"][index] if game.turns else []
        # A last roll that was never played is a turn only to us.
        found += [{"position": turn.position.id} for turn in game.turns[len(found) :] if not turn.play]
        analyses += [_analysis(turn, each) for turn, each in zip(game.turns, found, strict=False)]
    grades: list[Grade | PlayGrade | None] = [
        grade for each in analyses for grade in (each.play, each.double, each.answer)
    ]
    lost = sum(grade.loss for grade in grades if grade)
    if len(analyses) != len(transcript.turns) or not math.isclose(lost, answer["lost"], rel_tol=0.02, abs_tol=0.01):
        raise RuntimeError(f"the turns' losses come to {lost:.3f}, but GNU Backgammon's total is {answer['lost']:.3f}")
    return Verdict(analyses, answer["seconds"])


def reply_seconds(states: list[Match]) -> list[float]:
    """The CPU time that it takes over each play or cube decision, asked in order in one session."""
    return list(_run({"questions": [_setting_up(state) for state in states]})["seconds"])


def _conditions(turn: Turn) -> dict[str, object]:
    stakes = turn.stakes
    score = [stakes.score[turn.by], stakes.score[turn.by.opponent]]
    return {"length": stakes.length, "score": score, "cube": stakes.cube.value, "crawford": int(stakes.crawford)}


def _analysis(turn: Turn, found: dict[str, Any]) -> TurnAnalysis:
    if found["position"] != turn.position.id:
        raise RuntimeError(f"GNU Backgammon is at {found['position']}, and we are at {turn.position.id}")
    play = None
    if turn.play and len(scores := found.get("plays", ())) > 1:
        loss = scores[0] - scores[found["made"]]
        play = PlayGrade(loss, scores[0] - min(scores) >= TRIVIAL_SPREAD, turn.play, margin=0.0)
    analysis = TurnAnalysis(0.5, 0.5, luck=found.get("luck", 0.0), play=play)
    if "cube" in found and turn.stakes.may_double(turn.by):
        no_double, double_take = found["cube"]
        return with_cube(analysis, CubeAdvice(no_double, double_take, _UNKNOWN_CHANCES), turn)
    return analysis


def _setting_up(state: Match) -> list[str]:
    """The side on roll is player 1."""
    mine, theirs = state.score[state.on_roll], state.score[state.on_roll.opponent]
    commands = [f"new match {state.length}", "new game", f"set score {theirs} {mine}"]
    if state.length - 1 in state.score.both:
        commands.append(f"set crawford {'on' if state.crawford else 'off'}")
    commands += ["set turn 1", f"set board {state.position.id}"]
    if state.cube.owner:
        commands += [f"set cube value {state.cube.value}", f"set cube owner {int(state.cube.owner is state.on_roll)}"]
    return [*commands, f"set dice {state.dice[0]} {state.dice[1]}"] if state.dice else commands


def _run(job: dict[str, object], match_file: bytes = b"") -> Any:
    if not (program := find_gnubg()):
        raise RuntimeError(NO_GNUBG)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "job.json").write_text(json.dumps(job))
        (folder / "match.mat").write_bytes(match_file)
        finished = subprocess.run(
            [program, "--tty", "--quiet", "--no-rc", f"--python={_SCRIPT}"],
            cwd=folder,
            env={"HOME": name, "PATH": os.defpath},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if not (folder / "answer.json").exists():
            raise RuntimeError(f"GNU Backgammon failed:\n{finished.stderr.decode(errors='replace')[-2000:]}")
        return json.loads((folder / "answer.json").read_text())
