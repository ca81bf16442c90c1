"""Reading a club's results file. This takes seconds for a large one, so the bot goes through `apart`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import chain, islice

from bot.sheets.errors import ColumnUnknown, DayOrMonth, UnreadableSheet, check_size, too_many_rows
from bot.sheets.faults import Fault, Unusable
from bot.sheets.limits import MAX_ROWS
from bot.sheets.names import shown, tidy, unguarded, usual_spellings
from bot.sheets.reading.dates import read_date
from bot.sheets.reading.layout import Grid, Layout, grid_of, lay_out
from bot.sheets.reading.rows import OWN_HEADINGS, Entry, result_of
from bot.sheets.reading.tables import Table, text_table
from bot.sheets.reading.vocabulary import NO_OTHER_WORDS, Vocabulary
from bot.sheets.values import Choices, Column, Row, Sheet
from engine.text import say

_TELLING_DATES = 5
_NO_RESULTS = say(
    "No results were found in that file. It needs a row for each match, with the date, the winner and the loser "
    "in columns of their own."
)


def read(data: bytes, choices: Choices, today: date, vocabulary: Vocabulary = NO_OTHER_WORDS) -> Sheet:
    """Raises `UnreadableSheet`, or a question to be answered in `choices`: `ColumnUnknown` or `DayOrMonth`."""
    check_size(len(data))
    grids = [grid_of(table, today, vocabulary) for table in _tables(data, choices, vocabulary) if table.top]
    used = _holding_results(grids)
    if sum(each.fewest_rows for each in used) > MAX_ROWS:
        raise too_many_rows()
    layouts = _layouts(used, choices)
    every = chain.from_iterable(_entries(each, is_one_of_many=len(used) > 1) for each in layouts)
    entries = list(islice(every, MAX_ROWS + 1))
    if len(entries) > MAX_ROWS:
        raise too_many_rows()
    if not entries:
        raise UnreadableSheet(_NO_RESULTS)
    _check_not_half_swapped(entries)
    day_first = _is_day_first(entries) if choices.day_first is None else choices.day_first
    rows, faults, void_rows, computer_rows = [], [], 0, 0
    for entry in entries:
        if entry.is_void:
            void_rows += 1
        elif entry.is_against_computer:
            computer_rows += 1
        else:
            try:
                rows.append(result_of(entry, day_first, today))
            except Unusable as error:
                faults.append(Fault(entry.line, error.cause, shown(error.cell), entry.tab))
    is_own = used[0].is_own_export
    headings = {column: each.grid.heading(at) for each in reversed(layouts) for column, at in each.columns.items()}
    return Sheet(
        _spelt_alike(rows),
        tuple(faults),
        headings=tuple((column, headings[column]) for column in Column if column in headings),
        unused_headings=() if is_own else tuple(dict.fromkeys(chain.from_iterable(map(_unused_headings, layouts)))),
        tabs=tuple(each.table.tab for each in used if each.table.tab),
        unused_tabs=tuple(each.table.tab for each in grids if each not in used),
        spellings=used[0].table.spellings,
        is_own_export=is_own,
        void_rows=void_rows,
        computer_rows=computer_rows,
    )


def _tables(data: bytes, choices: Choices, vocabulary: Vocabulary) -> list[Table]:
    if not data.startswith(b"PK\x03\x04"):
        return [text_table(data, choices.code_page, vocabulary)]
    from bot.sheets.reading.xlsx import workbook_tables  # Here, since its library is slow to load.

    return workbook_tables(data)


def _holding_results(grids: list[Grid]) -> list[Grid]:
    seen = [each for each in grids if not each.table.is_hidden]
    dated = [each for each in seen if each.has_dates]
    if found := [each for each in seen if each.is_own_export] or [each for each in dated if each.names_players]:
        return found
    # No heading says which, so it is the likeliest and any that are headed like it.
    likeliest = max(dated, key=lambda each: each.size, default=None)
    if not likeliest:
        raise UnreadableSheet(_NO_RESULTS)
    return [each for each in dated if each.keys == likeliest.keys]


def _layouts(grids: list[Grid], choices: Choices) -> list[Layout]:
    """The choices are about the first sheet that leaves a question open, and all that are headed like it."""
    unclear = [each for each in grids if _is_unclear(each)] if len(grids) > 1 else []
    asked = (unclear or grids)[0]
    if other := next((each for each in unclear if each.keys != asked.keys), None):
        # Translators: a sheet is one tab of a workbook.
        raise UnreadableSheet(
            say(
                "The sheets “{first}” and “{second}” have different headings, and not all are "
                "recognised. Give every sheet of results the same headings, or save each as a file of its own.",
                first=asked.table.tab,
                second=other.table.tab,
            )
        )
    return [lay_out(each, choices if each.keys == asked.keys else Choices()) for each in grids]


def _is_unclear(grid: Grid) -> bool:
    try:
        lay_out(grid, Choices())
    except ColumnUnknown:
        return True
    return False


def _unused_headings(layout: Layout) -> list[str]:
    grid, used = layout.grid, layout.columns.values()
    return [grid.heading(index) for index in range(grid.width) if index not in used and grid.cells(index)]


def _entries(layout: Layout, *, is_one_of_many: bool) -> Iterator[Entry]:
    grid = layout.grid
    places: dict[Column | str, int] = dict(layout.columns.items())
    if grid.is_own_export:
        places.update({each: index for each in OWN_HEADINGS if (index := grid.index_of(each)) is not None})
    clean = cache(lambda cell: unguarded(tidy(cell)))
    written = cache(lambda cell: read_date(cell, grid.today, grid.vocabulary))
    headings = {column: "".join(grid.header[index : index + 1]) for column, index in places.items()}
    tab = grid.table.tab if is_one_of_many else ""
    # In a CSV file, a comma in a name pushes the rest of its row along. One in a closing remark does no harm.
    width = len(grid.header)
    can_slip = not grid.table.tab and width - 1 == max(places.values())
    for line, row in grid.lines():
        cells = {column: clean(row[index]) if index < len(row) else "" for column, index in places.items()}
        if any(cells.values()) and cells != headings:
            overflow = tidy(" ".join(row[width:])) if can_slip and len(row) > width else ""
            yield Entry(tab, line, cells, written(cells[Column.DATE]), overflow, grid.vocabulary)


def _check_not_half_swapped(entries: list[Entry]) -> None:
    """A spreadsheet that expects the other order makes wrong dates of some, and leaves the rest as text."""
    readings = {(each.written.if_day_first, each.written.if_month_first) for each in entries if each.written}
    left_as_text = {each for each in readings if None in each}
    converted = readings - left_as_text
    if min(len(left_as_text), len(converted)) < _TELLING_DATES:
        return
    if all(one and one == other and one.day <= 12 for one, other in converted) and any(
        one and one.day != one.month for one, _ in converted
    ):
        raise UnreadableSheet(
            say(
                "A spreadsheet seems to have swapped day and month in some of that file's dates: those after the 12th "
                "are still text, and the rest are not. Use the original CSV file, or write every date like 2024-11-02."
            )
        )


def _is_day_first(entries: list[Entry]) -> bool:
    """As most of the rows have it that can be read in only one way."""
    lead, question = 0, None
    for entry in entries:
        if not entry.written:
            continue
        one, other = entry.written.if_day_first, entry.written.if_month_first
        lead += bool(one) - bool(other)
        if one and other and one != other and not question:
            question = DayOrMonth(shown(entry.cells[Column.DATE]), entry.line, one, other, entry.tab)
    if question and not lead:
        raise question
    return lead >= 0


def _spelt_alike(rows: list[Row]) -> tuple[Row, ...]:
    """A player who has an id keeps their own spelling."""
    usual = usual_spellings(Counter(name for row in rows for name in (row.winner, row.loser)))

    def respelt(row: Row) -> Row:
        winner = row.winner if row.winner_id else usual[row.winner]
        loser = row.loser if row.loser_id else usual[row.loser]
        return row if (winner, loser) == (row.winner, row.loser) else replace(row, winner=winner, loser=loser)

    return tuple(map(respelt, rows))
