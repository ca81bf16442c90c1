"""`backgammon results`: what `/admin import` would read from a file, with no bot or database."""

import argparse
import json
from collections import Counter
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from bot.cli.command import CommandError, Commands
from bot.sheets.errors import ColumnUnknown, DayOrMonth, UnreadableSheet
from bot.sheets.faults import describe
from bot.sheets.limits import MAX_BYTES
from bot.sheets.values import Choices, CodePage, Column, Sheet

_GUESSED = "The file does not say how its letters are encoded. If a name looks wrong, choose a --code-page."


def register(commands: Commands) -> None:
    summary = "show what would be imported from a club's results file"
    parser = commands.add_parser("results", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", type=Path, help="a .csv or .xlsx")
    parser.add_argument("--json", action="store_true", help="print JSON")
    order = parser.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_true", help="2/11/2024 is 2 November")
    order.add_argument("--month-first", action="store_true", help="2/11/2024 is February 11")
    parser.add_argument(
        "--column",
        metavar="KIND=HEADING",
        action="append",
        default=[],
        help="such as winner=Sieger or winner=B; length=none if the file has no such column",
    )
    pages = [each.value for each in CodePage]
    parser.add_argument("--code-page", choices=pages, help="for a CSV file whose letters beyond A to Z come out wrong")
    parser.set_defaults(handler=_handle)


def _handle(options: argparse.Namespace) -> None:
    import asyncio

    from bot.sheets.apart import read_apart

    choices = _choices(options)
    with options.file.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        sheet = asyncio.run(read_apart(data, choices, datetime.now(UTC).astimezone().date()))
    except UnreadableSheet as error:
        raise CommandError(str(error)) from error
    except ColumnUnknown as error:
        raise CommandError(_which_column(error)) from error
    except DayOrMonth as error:
        place = f"line {error.line} of the sheet “{error.tab}”" if error.tab else f"line {error.line}"
        raise CommandError(
            f"The date “{error.cell}” on {place} is ambiguous, and the other rows do not settle it. "
            f"Add --day-first if it is {_in_words(error.if_day_first)}, "
            f"or --month-first if it is {_in_words(error.if_month_first)}."
        ) from error
    report = _report(sheet)
    print(json.dumps(report) if options.json else "\n".join(_lines(report)))


def _choices(options: argparse.Namespace) -> Choices:
    kinds = {each.value: each for each in Column}
    given = {}
    for each in options.column:
        kind, _, heading = each.partition("=")
        if kind.lower() not in kinds or not heading:
            raise CommandError(f"--column takes KIND=HEADING, where KIND is one of these: {', '.join(kinds)}.")
        given[kinds[kind.lower()]] = heading
    return Choices(
        code_page=options.code_page and CodePage(options.code_page),
        columns=tuple((column, None) for column, heading in given.items() if heading == "none"),
        day_first=options.day_first if options.day_first or options.month_first else None,
        typed=tuple((column, heading) for column, heading in given.items() if heading != "none"),
    )


def _which_column(error: ColumnUnknown) -> str:
    kind = error.column.value
    candidates = ", ".join(f"“{each.heading}” ({each.sample})" for each in error.candidates)
    sentences = [
        f"The headings do not settle which column is “{kind}”.",
        f"Add --column {kind}=HEADING, with a column's letter or one of these: {candidates}.",
    ]
    if error.is_optional:
        sentences.append(f"If the file has no such column, add --column {kind}=none.")
    return " ".join(sentences)


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _report(sheet: Sheet) -> dict[str, Any]:
    wins = Counter((row.winner, row.winner_id) for row in sheet.rows)
    losses = Counter((row.loser, row.loser_id) for row in sheet.rows)
    days = [row.day.isoformat() for row in sheet.rows]
    return {
        "count": len(sheet.rows),
        "first_date": min(days, default=None),
        "last_date": max(days, default=None),
        "players": [
            {"name": each[0], "id": each[1], "wins": wins[each], "losses": losses[each]}
            for each in sorted(wins | losses, key=lambda each: (each[0].casefold(), each[1] or ""))
        ],
        "columns": {column.value: heading for column, heading in sheet.headings},
        "unused_columns": sheet.unused_headings,
        "sheets": sheet.tabs,
        "unused_sheets": sheet.unused_tabs,
        "encoding_guessed": bool(sheet.spellings),
        "own_export": sheet.is_own_export,
        "void": sheet.void_rows,
        "against_computer": sheet.computer_rows,
        "results": [
            {
                "line": row.line,
                "sheet": row.tab or None,
                "date": day,
                "time": row.time and row.time.isoformat(),
                **{key: getattr(row, key) for key in ("winner", "loser", "length", "loser_score", "event")},
                "rated": row.is_rated,
            }
            for row, day in zip(sheet.rows, days, strict=True)
        ],
        "unusable": [
            {
                "line": each.line,
                "sheet": each.tab or None,
                "cause": each.cause.value,
                "cell": each.cell,
                "text": str(describe(each)),
            }
            for each in sheet.faults
        ],
    }


def _lines(report: dict[str, Any]) -> list[str]:
    names = ", ".join(each["name"] for each in report["players"])
    details = {
        "Dates": report["count"] and f"{report['first_date']} to {report['last_date']}",
        f"Players ({len(report['players']):,})": names,
        "Note": report["encoding_guessed"] and _GUESSED,
        "Columns": ", ".join(f"{kind}={heading}" for kind, heading in report["columns"].items()),
        "Columns not used": ", ".join(report["unused_columns"]),
        "Sheets": ", ".join(report["sheets"]),
        "Sheets not used": ", ".join(report["unused_sheets"]),
        "Results with no length": sum(each["length"] is None for each in report["results"]),
        "Left out as void": report["void"],
        "Left out as against the computer": report["against_computer"],
    }
    return [
        f"Results: {report['count']:,}",
        *(f"{label}: {value}" for label, value in details.items() if value),
        f"Rows that cannot be used: {len(report['unusable']):,}",
        *(f"  {each['text']}" for each in report["unusable"]),
    ]
