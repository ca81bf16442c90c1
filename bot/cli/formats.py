"""`backgammon read`, `verify`, `review` and `position`: match files and position IDs, with no bot or database."""

import argparse
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path

from bot.cli.command import CommandError, Commands
from engine.errors import BackgammonError

_BARE_XGID = re.compile(r"-[A-Za-z-]+:")


def register(commands: Commands) -> None:
    def add(name: str, summary: str) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=summary, description=summary)
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.set_defaults(handler=_handle, report=name)
        return parser

    read = add("read", "list a match file's games, and what is wrong in it")
    review = add("review", "grade the play and the luck in a match file, or analyse a file of one position")
    verify = add("verify", "check an exported match's dice against the hash published before play")
    for parser in (read, review, verify):
        parser.add_argument("file", metavar="FILE", type=Path, help="a .mat, .txt, .xg, .xgp, .bgf, .sgf or .gam")
    verify.add_argument("--commitment", metavar="HASH", required=True, help="from the match's first message")
    position = add("position", "convert, draw and analyse an XGID, GNU ID or OGID")
    position.add_argument("id", metavar="ID", nargs="+", help="quote it if it holds spaces")
    position.add_argument("--image", metavar="FILE", type=Path, help="save the board as a PNG")
    # An XGID without its prefix usually begins with a hyphen, and would be taken for an option.
    position._negative_number_matcher = _BARE_XGID


def _handle(options: argparse.Namespace) -> None:
    from bot.cli import reports
    from bot.coach.errors import CoachError

    report: Callable[[argparse.Namespace], reports.Answer] = getattr(reports, options.report)
    try:
        answer = report(options)
    except (BackgammonError, CoachError) as error:
        raise CommandError(str(error)) from error
    print(json.dumps(answer.data) if options.json else "\n".join(answer.lines))
    sys.stdout.flush()
    if answer.problem:
        raise CommandError(answer.problem)
