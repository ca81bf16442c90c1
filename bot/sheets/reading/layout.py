"""Where a table's headings are, and which column holds what."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain
from string import ascii_uppercase

from bot.sheets.errors import Candidate, ColumnUnknown, UnreadableSheet
from bot.sheets.limits import FEWEST_CELLS
from bot.sheets.names import shown, unguarded
from bot.sheets.reading.dates import read_date
from bot.sheets.reading.headings import OWN_EXPORT, Other, heading_key
from bot.sheets.reading.scores import read_length, read_score, score_behind_date, whole_number
from bot.sheets.reading.tables import Line, Table
from bot.sheets.reading.vocabulary import Vocabulary
from bot.sheets.values import Choices, Column
from engine.text import say

MOST_CANDIDATES = 24
_SIDES = Column.WINNER, Column.LOSER, Column.FIRST, Column.SECOND, Other.PLAYER
_OWN_COLUMNS = {
    Column.DATE: "finished",
    **{each: each.value for each in (Column.WINNER, Column.LOSER, Column.LENGTH, Column.SCORE, Column.EVENT)},
}


class Grid:
    """A table, parted into its headings and the rows below them."""

    def __init__(self, table: Table, today: date, vocabulary: Vocabulary) -> None:
        self.table, self.today, self.vocabulary = table, today, vocabulary
        self.header, start = self._find_header()
        self._body = table.top[start:]
        self.fewest_rows = table.fewest_rows - start
        self.width = max(map(len, (self.header, *(cells for _, cells in self._body))))
        self.keys = tuple(map(heading_key, self.header))
        self.meanings = {index: found for index, found in enumerate(map(vocabulary.meaning_of, self.header)) if found}
        self.is_own_export = all(self.index_of(each) is not None for each in OWN_EXPORT)

    def lines(self) -> Iterator[Line]:
        """Only once."""
        return chain(self._body, self.table.rest)

    def index_of(self, heading: str) -> int | None:
        key = heading_key(heading)
        return self.keys.index(key) if key in self.keys else None

    def heading(self, index: int) -> str:
        return shown("".join(self.header[index : index + 1])) or letter_of(index)

    def cells(self, index: int) -> list[str]:
        """The first few that are filled."""
        return [unguarded(row[index]) for _, row in self._body if index < len(row) and row[index]]

    def mostly(self, index: int, fits: Callable[[str], object]) -> bool:
        cells = self.cells(index)
        return 2 * sum(1 for each in cells if fits(each)) > len(cells)

    def is_date(self, cell: str) -> bool:
        written = read_date(unguarded(cell), self.today, self.vocabulary)
        day = (written.if_day_first or written.if_month_first) if written else None
        return day is not None and day.year <= self.today.year + 1

    def is_text(self, cell: str) -> bool:
        return any(map(str.isalpha, cell)) and not self.is_date(cell)

    def is_length(self, cell: str) -> bool:
        return bool(read_length(cell, self.vocabulary))

    def is_score(self, cell: str) -> bool:
        return bool(read_score(cell, self.vocabulary))

    @property
    def has_dates(self) -> bool:
        return bool(self._headed(Column.DATE)) or any(self.mostly(index, self.is_date) for index in range(self.width))

    @property
    def names_players(self) -> bool:
        return self._headed(*_SIDES) >= 2

    @property
    def essentials(self) -> int:
        """Of the date and the two players, how many have a heading that is known."""
        return min(self._headed(Column.DATE), 1) + min(self._headed(*_SIDES), 2)

    @property
    def size(self) -> int:
        """Of its first rows, how many could be results."""
        return sum(self._could_be_result(cells) for _, cells in self._body)

    def _headed(self, *kinds: Column | Other) -> int:
        return sum(meaning in kinds for meaning, _ in self.meanings.values())

    def _could_be_result(self, cells: list[str]) -> bool:
        return _filled(cells) >= FEWEST_CELLS and any(map(self.is_date, cells))

    def _find_header(self) -> tuple[list[str], int]:
        """With the place of the first row below it. Titles may stand above it, and a table may have none."""
        rows, meaning_of = [cells for _, cells in self.table.top], self.vocabulary.meaning_of
        known = [sum(1 for each in map(meaning_of, cells) if each and each[0] is not Other.ASIDE) for cells in rows]
        first = next((at for at, cells in enumerate(rows) if self._could_be_result(cells)), len(rows))
        # Players may be called White and Black, so a row among the results needs more to pass for the headings.
        if places := [at for at, count in enumerate(known) if count >= (2 if at < first else FEWEST_CELLS)]:
            at = max([each for each in places if each <= first] or places[:1], key=known.__getitem__)
            return rows[at], at + 1
        if above := [at for at in range(first) if _filled(rows[at]) >= FEWEST_CELLS]:
            at = max(above, key=lambda each: _filled(rows[each]))
            return rows[at], at + 1
        return [], next((at for at, cells in enumerate(rows) if _filled(cells) > 1), 0)


def grid_of(table: Table, today: date, vocabulary: Vocabulary) -> Grid:
    """A heading may be a word of two languages, so the others count only if they find a date or a player."""
    english = Grid(table, today, vocabulary.for_english_file())
    if english.essentials == FEWEST_CELLS:
        return english
    return max(english, Grid(table, today, vocabulary), key=lambda each: each.essentials)


@dataclass(frozen=True, slots=True)
class Layout:
    grid: Grid
    columns: dict[Column, int]


def lay_out(grid: Grid, choices: Choices) -> Layout:
    """Raises `ColumnUnknown` for the first column that must be asked about."""
    if grid.is_own_export:
        found = {column: grid.index_of(heading) for column, heading in _OWN_COLUMNS.items()}
        return Layout(grid, {column: index for column, index in found.items() if index is not None})
    return Layout(grid, _Search(grid, choices).run())


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


class _Search:
    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._grid = grid
        self._chosen = dict(choices.columns) | {column: self._typed(text) for column, text in choices.typed}
        indexes = [each for each in self._chosen.values() if each is not None]
        if len(set(indexes)) < len(indexes) or not all(0 <= each < grid.width for each in indexes):
            raise UnreadableSheet(say("Each choice must be a different column of the file. Choose the columns again."))
        self._taken: dict[Column, int] = {}
        self._fitting = self._by_heading()

    def run(self) -> dict[Column, int]:
        grid = self._grid
        self._need(Column.DATE, grid.is_date)
        if self._names_winner_and_loser():
            self._need(Column.WINNER, grid.is_text, may_lack=not self._has(Column.LOSER))
            self._need(Column.LOSER, grid.is_text)
            self._share_scores(Column.WINNER_SCORE, Column.LOSER_SCORE)
            self._allow(Column.WINNER_SCORE)
            if not self._allow(Column.LOSER_SCORE):
                self._allow(Column.SCORE, grid.is_score)
        else:
            self._two_players()
        self._allow(Column.LENGTH, grid.is_length)
        # Any text could be an event, so it is asked about only where the players' headings meant nothing either.
        self._allow(Column.EVENT, None if grid.names_players else grid.is_text)
        return self._taken

    def _names_winner_and_loser(self) -> bool:
        if self._chosen.get(Column.WINNER, 0) is None:
            return False
        if any(self._chosen.get(each) is not None for each in (Column.FIRST, Column.SECOND)):
            return False
        if self._has(Column.WINNER) and not self._has(Column.LOSER) and not self._has(Column.FIRST):
            self._fitting[Column.LOSER] = self._fitting.pop(Column.SECOND, [])  # The winner's opponent
        return self._has(Column.LOSER) or not (self._has(Column.FIRST) or self._has(Column.SECOND))

    def _two_players(self) -> None:
        self._need(Column.FIRST, self._grid.is_text)
        self._need(Column.SECOND, self._grid.is_text)
        self._share_scores(Column.FIRST_SCORE, Column.SECOND_SCORE)
        has_winner = self._allow(Column.WINNER)
        has_each = self._has(Column.FIRST_SCORE) or self._has(Column.SECOND_SCORE)
        if not has_each and (self._allow(Column.SCORE, self._grid.is_score) or has_winner):
            return
        if not has_each and not any(self._grid.mostly(each, _is_number) for each in self._free()):
            self._need(Column.WINNER, self._grid.is_text)
            return
        self._need(Column.FIRST_SCORE, _is_number)
        self._need(Column.SECOND_SCORE, _is_number)

    def _by_heading(self) -> dict[Column, list[int]]:
        grid = self._grid
        ranked: dict[Column | Other, dict[int, list[int]]] = {}
        for index, (meaning, rank) in grid.meanings.items():
            if index not in self._chosen.values():
                ranked.setdefault(meaning, {}).setdefault(rank, []).append(index)
        best = {meaning: ranks[min(ranks)] for meaning, ranks in ranked.items()}
        fitting = {meaning: indexes for meaning, indexes in best.items() if isinstance(meaning, Column)}
        players = best.get(Other.PLAYER, [])
        if len(players) == 2 or Column.SECOND in fitting:
            for column, index in zip((Column.FIRST, Column.SECOND), players, strict=False):
                fitting.setdefault(column, [index])
        results = [each for each in best.get(Other.RESULT, []) if grid.mostly(each, self._may_be_score)]
        fitting.setdefault(Column.SCORE, results)
        return fitting

    def _may_be_score(self, cell: str) -> bool:
        return self._grid.is_score(cell) or bool(score_behind_date(cell, self._grid.today, self._grid.vocabulary))

    def _share_scores(self, one: Column, other: Column) -> None:
        """Two columns that are both headed "Score" are in the same order as their players."""
        scores = self._fitting[Column.SCORE]
        if len(scores) == 2 and all(self._grid.mostly(each, _is_number) for each in scores):
            *_, ones_player, others_player = self._taken.values()
            for column, index in zip((one, other), sorted(scores, reverse=ones_player > others_player), strict=True):
                self._fitting[column] = [index]
            self._fitting[Column.SCORE] = []

    def _has(self, column: Column) -> bool:
        return self._chosen[column] is not None if column in self._chosen else bool(self._fitting.get(column))

    def _take(self, column: Column) -> bool:
        indexes = [self._chosen[column]] if column in self._chosen else self._fitting.get(column, [])
        if len(indexes) == 1 and indexes[0] is not None:
            self._taken[column] = indexes[0]
        return column in self._taken

    def _need(self, column: Column, fits: Callable[[str], object], *, may_lack: bool = False) -> None:
        if not self._take(column):
            raise self._question(column, fits, is_optional=may_lack)

    def _allow(self, column: Column, fits: Callable[[str], object] | None = None) -> bool:
        """Asks if two headings fit, or if none does while the cells under an unknown heading do."""
        if self._take(column) or column in self._chosen:
            return column in self._taken
        unknown = (each for each in self._free() if each not in self._grid.meanings)
        if self._has(column) or (fits and any(self._grid.mostly(each, fits) for each in unknown)):
            raise self._question(column, fits or bool, is_optional=True)
        return False

    def _free(self) -> list[int]:
        used = {*self._taken.values(), *self._chosen.values()}
        return [index for index in range(self._grid.width) if index not in used and self._grid.cells(index)]

    def _question(self, column: Column, fits: Callable[[str], object], *, is_optional: bool) -> Exception:
        grid, fitting = self._grid, self._fitting.get(column, [])
        likeliest = sorted({*self._free(), *fitting}, key=lambda at: (at not in fitting, not grid.mostly(at, fits), at))
        if not likeliest:
            return UnreadableSheet(
                say(
                    "That file has too few columns. Give each result a date, and a winner and a loser or two players "
                    "with a score each."
                )
            )
        candidates = (Candidate(at, grid.heading(at), shown("".join(grid.cells(at)[:1]))) for at in likeliest)
        return ColumnUnknown(column, is_optional, tuple(candidates)[:MOST_CANDIDATES])

    def _typed(self, text: str) -> int:
        letters = list(map(letter_of, range(self._grid.width)))
        if (index := self._grid.index_of(text)) is not None:
            return index
        if text.upper() in letters:
            return letters.index(text.upper())
        raise UnreadableSheet(
            say("That file has no column “{name}”. Give a column's heading or its letter.", name=shown(text))
        )


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_number(cell: str) -> bool:
    return whole_number(cell) is not None
