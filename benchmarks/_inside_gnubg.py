"""Run by GNU Backgammon's own Python, in a folder that holds `job.json`. See `benchmarks.judge`."""

import json
import time
from pathlib import Path
from typing import Any

import gnubg  # type: ignore[import-not-found]

Json = dict[str, Any]


def analyse(job: Json) -> Json:
    gnubg.command("import mat match.mat")
    start = time.process_time()
    gnubg.command("analyse match")
    seconds = time.process_time() - start
    games = gnubg.match(1, 1, 1, 0)["games"]
    return {
        "seconds": seconds,
        "games": [_turns(game["game"], turns) for game, turns in zip(games, job["games"], strict=False)],
        "lost": sum(_lost(game["stats"][side]) for game in games if "stats" in game for side in "XO"),
    }


def _lost(stats: Json) -> float:
    # The cube's own "error-skill" disagrees with `show statistics`; its parts agree.
    parts = [
        loss for name, loss in stats.get("cube", {}).items() if name.startswith("err-") and name.endswith("-skill")
    ]
    return float(stats.get("moves", {}).get("error-skill", 0.0) + sum(parts))


def _turns(records: list[Json], turns: list[Json]) -> list[Json]:
    found: list[Json] = []
    was_taken = False
    for record in records:
        if record["action"] in ("move", "double"):
            if not was_taken:
                found.append({"position": record["board"]})
            analysis = record.get("analysis", {})
            if "nd-cubeful-eq" in analysis and not was_taken and len(found) <= len(turns):
                turn = turns[len(found) - 1]
                cube = gnubg.cubeinfo(turn["cube"], -1, 0, turn["length"], tuple(turn["score"]), turn["crawford"])
                found[-1]["cube"] = [gnubg.mwc2eq(analysis[f"{key}-cubeful-eq"], cube) for key in ("nd", "dt")]
            if "moves" in analysis:
                found[-1] |= {"plays": [move["score"] for move in analysis["moves"]], "made": analysis["imove"]}
            found[-1]["luck"] = analysis.get("luck-value", 0.0)
        was_taken = record["action"] == "take"
    return found


def time_hints(job: Json) -> Json:
    seconds = []
    for commands in job["questions"]:
        for command in commands:
            gnubg.command(command)
        start = time.process_time()
        hint = gnubg.hint(1) if gnubg.posinfo()["dice"][0] else gnubg.cfevaluate()
        seconds.append(time.process_time() - start)
        assert hint
    return {"seconds": seconds}


def main() -> None:
    for setting in ("threads 1", "display off", "confirm new off", "player 0 human", "automatic roll off"):
        gnubg.command(f"set {setting}")
    job = json.loads(Path("job.json").read_text())
    Path("answer.json").write_text(json.dumps(analyse(job) if "games" in job else time_hints(job)))


if __name__ == "__main__":
    main()
