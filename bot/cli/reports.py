"""What each of the commands in `formats` finds."""

import argparse
import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from bot.cli.command import CommandError
from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.coach import Coach
from bot.coach.jargon import Reason
from bot.coach.outside import advise, caveats, cube_action, explain, moment_of, plies_of, review_caveats, review_file
from bot.coach.process.ration import NOBODY
from bot.coach.review import Mistake, PlayerReview, Review
from bot.render.board.drawing import draw_board
from bot.render.board.scene import BoardStyle, Scene
from engine.color import Color
from engine.formats import proof
from engine.formats.files import contents_of
from engine.formats.mat import MAX_BYTES, MatchFile, check, read_match
from engine.formats.positions.ids import Setup, read_id, write_gnubg_id, write_xgid

_SIDES = {Color.WHITE: 0, Color.RED: 1, None: None}
_LISTED_MISTAKES = 10


@dataclass(frozen=True, slots=True)
class Answer:
    data: dict[str, Any]
    """For `--json`."""
    lines: list[str]
    problem: str | None = None
    """Makes the command fail, though there is an answer to print."""


def read(options: argparse.Namespace) -> Answer:
    if isinstance(file := _open(options.file), Setup):
        ids = _ids(file)
        data = {"length": file.stakes.length, "players": [], "games": [], "notes": []}
        return Answer(data | ids, ["That file holds one position.", *ids.values()])
    length = file.transcript.length
    games = []
    lines = [f"{file.names.white} vs {file.names.red}: {f'{length}-point match' if length else 'money play'}"]
    for number, (game, plays) in enumerate(zip(file.transcript.games, file.plays, strict=True), 1):
        games.append({"winner": _SIDES[game.winner], "points": game.points, "plays": plays})
        result = f"{file.names[game.winner]} wins {game.points}" if game.winner else "unfinished"
        lines.append(f"Game {number}: {result}, after {plays} plays")
    data = {"length": length, "players": file.names.both, "games": games, "notes": _notes(file)}
    return Answer(data, lines + _note_lines(file))


def verify(options: argparse.Namespace) -> Answer:
    result = proof.verify(read_match(_content(options.file)), options.commitment)
    altered = result.rolls.altered
    data = {
        "verified": result.problem is None,
        "seed_matches": result.seed_matches,
        "salt": str(result.salt),
        "rolls_checked": result.rolls.checked,
        "problem": result.problem,
        "first_altered": altered
        and {key: getattr(altered, key) for key in ("number", "game", "line", "expected", "found")},
    }
    passed = (
        f"The seed matches the commitment, and all {result.rolls.checked} rolls follow from it and the salt "
        f"{result.salt}, which should be the id of the match's first message. So no roll was changed during play; "
        "this cannot show that the host picked the seed at random."
    )
    return Answer(data, ["The dice do not check out." if result.problem else passed], result.problem)


def review(options: argparse.Namespace) -> Answer:
    if isinstance(file := _open(options.file), Setup):
        best = _best_action(file)
        data = {"length": file.stakes.length, "players": [], "mistakes": [], "notes": []}
        return Answer(data | best.data, best.lines)
    if not file.transcript.turns:
        raise CommandError(" ".join(["that file has no turn to review.", *_note_lines(file)[:1]]))
    found, reasons = asyncio.run(_review(file))
    players = [_player(file.names[color], found.players[color]) for color in Color]
    mistakes = list(map(_mistake, found.mistakes, reasons))
    lines = [
        f"{each['name']}: PR {'-' if each['pr'] is None else each['pr']} over {each['decisions']} decisions, "
        f"equity lost {each['equity_lost']}, luck {each['luck']:+}"
        for each in players
    ]
    for each in mistakes[:_LISTED_MISTAKES]:
        what = f"{each['played']}, not {each['best']}" if each["best"] else each["kind"]
        lines += [
            f"{each['loss']:.3f} game {each['game']}, {players[each['player']]['name']}: {what}  {each['xgid']}",
            f"      {each['reason']}",
        ]
    data = {"length": file.transcript.length, "players": players, "mistakes": mistakes, "notes": _notes(file)}
    return Answer(
        data | {"shallow_turns": found.shallow_turns}, [*lines, *map(str, review_caveats(found)), *_note_lines(file)]
    )


def position(options: argparse.Namespace) -> Answer:
    setup = read_id(" ".join(options.id))
    if options.image:
        options.image.write_bytes(draw_board(Scene.of_setup(setup, BoardStyle())))
    return _best_action(setup)


def _ids(setup: Setup) -> dict[str, str]:
    return {"xgid": write_xgid(setup), "gnubg_id": write_gnubg_id(setup)}


def _best_action(setup: Setup) -> Answer:
    data: dict[str, Any] = {**_ids(setup), "best": None}
    if reason := setup.why_no_analysis() or Coach().unavailable:
        data["note"] = str(reason)
    elif isinstance(advice := asyncio.run(_advise(setup)), CubeAdvice):
        equities = {key: round(getattr(advice, key), 4) for key in ("no_double", "double_take", "double_pass")}
        data |= {
            "best": str(cube_action(advice, doubled=setup.doubled)),
            "equities": equities if advice.may_double else None,
        }
    elif advice:
        plays = [{"play": str(each.play), "equity": round(each.equity, 4)} for each in advice]
        data |= {"best": plays[0]["play"], "plays": plays}
    else:
        data["note"] = "no play is legal with that roll"
    verdict = f"Best: {data['best']}" if data["best"] else f"No best action: {data['note']}"
    lines = [data["xgid"], data["gnubg_id"], verdict]
    if data["best"]:
        data["plies"] = plies_of(advice)
        lines += map(str, caveats(data["plies"]))
    return Answer(data, lines)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {str(path)!r}: {error.strerror}") from error


def _open(path: Path) -> MatchFile | Setup:
    contents = contents_of(_content(path))
    return contents if isinstance(contents, Setup) else check(contents)


async def _review(file: MatchFile) -> tuple[Review, list[Reason]]:
    """With the reason for each of its mistakes."""
    coach = Coach()
    try:
        # `disable=None` shows the bar only on a terminal.
        with tqdm(file.transcript.turns, "Analysing", unit="turn", leave=False, disable=None) as bar:
            findings = [await coach.analyse(turn, member=NOBODY) for turn in bar]
        found = review_file(file.transcript, findings, cube_limit=file.cube_limit)
        return found, [await explain(coach, each, member=NOBODY) for each in found.mistakes]
    finally:
        await coach.close()


async def _advise(setup: Setup) -> list[RankedPlay] | CubeAdvice:
    coach = Coach()
    try:
        return await advise(coach, setup, member=NOBODY)
    finally:
        await coach.close()


def _notes(file: MatchFile) -> list[dict[str, Any]]:
    return [
        {"line": note.line, "place": str(note.place), "text": str(note.text), "kind": note.concern.value}
        for note in file.notes
    ]


def _note_lines(file: MatchFile) -> list[str]:
    return [f"{note.place!s}: {note.text!s}" for note in file.notes]


def _player(name: str, player: PlayerReview) -> dict[str, Any]:
    return {
        "name": name,
        "pr": None if player.pr is None else round(player.pr, 2),
        "equity_lost": round(player.equity_lost, 3),
        "luck": round(player.luck, 3),
        **{key: getattr(player, key) for key in ("decisions", "checker_errors", "cube_errors", "blunders")},
    }


def _mistake(mistake: Mistake, reason: Reason) -> dict[str, Any]:
    return {
        "game": mistake.game_number,
        "player": _SIDES[mistake.by],
        "kind": mistake.kind.value,
        "loss": round(mistake.loss, 4),
        "played": str(mistake.turn.play) if mistake.best_play else None,
        "best": str(mistake.best_play) if mistake.best_play else None,
        "xgid": write_xgid(moment_of(mistake)),
        "reason": str(reason.text),
    }
