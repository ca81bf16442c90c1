"""Writing a program's list of actions down as the sheets that a text file would have, to be checked in the same way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.color import ByColor, Color
from engine.dice import Dice
from engine.formats.errors import (
    UnreadableMatch,
    damaged,
    too_many_actions,
    too_many_games,
)
from engine.formats.limits import MAX_ACTIONS, MAX_GAMES
from engine.formats.notes import Oddity, Part, Place, Remark
from engine.formats.written.cells import Cell, Kind
from engine.formats.written.layout import Layout, Tag
from engine.formats.written.sheets import Sheet, player_name
from engine.position import BAR, OFF
from engine.text import say

_MAX_POINTS = 999_999


@dataclass(frozen=True, slots=True)
class Rules:
    crawford: bool
    """False also if the file begins after the Crawford game, which its score cannot show."""
    jacoby: bool
    beavers: bool = False
    cube_limit: int | None = None
    variation: str = "backgammon"


@dataclass
class _Game:
    entry: int
    score: ByColor[int] | None
    cells: list[Cell] = field(default_factory=list)
    turn: int = 1


class SheetBuilder:
    """Entries are numbered in their order, and each remembers its place: a line may hold many, or there is none."""

    def __init__(self, kind: str) -> None:
        self.line = 1
        """The line or record that is being read."""
        self._kind = kind
        self._games: list[_Game] = []
        self._places = [Place(1, Part.MATCH)]
        self._remarks: list[Remark] = []

    def begin_game(self, score: ByColor[int] | None) -> None:
        if len(self._games) == MAX_GAMES:
            raise too_many_games()
        if score:
            self._check_points(*score.both)
        self._games.append(_Game(self._entry(Part.GAME, len(self._games) + 1), score))

    def roll(self, by: Color, dice: Dice, legs: Iterable[tuple[int, int]] = ()) -> None:
        """Each leg is from and to, in the mover's own numbers."""
        legs = list(legs)
        is_readable = len(legs) <= 15 and all(OFF <= point <= BAR for leg in legs for point in leg)
        self._roll(by, dice, " ".join(f"{source}/{target}" for source, target in legs) if is_readable else None)

    def illegal_play(self, by: Color, dice: Dice, board: Sequence[int]) -> None:
        """`board` is what it left: the opponent's bar, the mover's points with the opponent's negative, and his bar."""
        self._roll(by, dice, f"illegal play (;{';'.join(map(str, board))};0;0;)")

    def double(self, by: Color) -> None:
        """A double in answer to a double is a beaver."""
        cells = self._game.cells
        self._add(Kind.BEAVER if cells and cells[-1].kind in (Kind.DOUBLE, Kind.BEAVER) else Kind.DOUBLE, by)

    def answer(self, by: Color, *, takes: bool) -> None:
        self._add(Kind.TAKE if takes else Kind.DROP, by)

    def set_up(self) -> None:
        self._add(Kind.SET_UP)

    def set_cube(self) -> None:
        self._add(Kind.CUBE_SET)

    def unreadable(self) -> None:
        self._add(Kind.UNKNOWN)

    def win(self, by: Color, points: int) -> None:
        """With 0 for points that are not known."""
        self._check_points(points)
        entry = self._entry(Part.GAME, len(self._games))
        self._game.cells.append(Cell(entry, Kind.WIN, by, str(points or "")))

    def remark(self, oddity: Oddity) -> None:
        self._remarks.append(Remark(self._entry(Part.AFTER_GAME, len(self._games)), oddity))

    def layout(self, length: int, names: ByColor[str], rules: Rules) -> Layout:
        if not self._games:
            raise UnreadableMatch(say("that {kind} file has no games", kind=self._kind))
        self._check_points(length)
        tags = {"crawford": str(int(rules.crawford)), "jacoby": str(int(rules.jacoby))}
        tags |= {"beaver": str(int(rules.beavers)), "cubelimit": str(rules.cube_limit), "variation": rules.variation}
        return Layout(
            length,
            1,
            {name: Tag(1, value) for name, value in tags.items()},
            ByColor(player_name(names.white), player_name(names.red)),
            tuple(Sheet(game.entry, game.score, tuple(game.cells)) for game in self._games),
            True,
            tuple(self._remarks),
            tuple(self._places),
        )

    @property
    def _game(self) -> _Game:
        if not self._games:
            raise damaged(self._kind)
        return self._games[-1]

    def _roll(self, by: Color, dice: Dice, text: str | None) -> None:
        if text is None or not 1 <= min(dice) <= max(dice) <= 6:
            self.unreadable()
        else:
            self._add(Kind.ROLL, by, text, dice)
        self._game.turn += 1

    def _add(self, kind: Kind, by: Color = Color.WHITE, text: str = "", dice: Dice | None = None) -> None:
        game = self._game
        game.cells.append(Cell(self._entry(Part.TURN, len(self._games), game.turn), kind, by, text, dice))

    def _entry(self, part: Part, game: int, turn: int = 0) -> int:
        if len(self._places) > MAX_ACTIONS:
            raise too_many_actions()
        self._places.append(Place(self.line, part, game, turn))
        return len(self._places)

    def _check_points(self, *numbers: int) -> None:
        if not 0 <= min(numbers) <= max(numbers) <= _MAX_POINTS:
            raise damaged(self._kind)


def board_of(mine: Sequence[int], theirs: Sequence[int]) -> list[int]:
    """As `SheetBuilder.illegal_play` takes it, from each side's counts by its own points."""
    return [-theirs[BAR], *(mine[point] - theirs[BAR - point] for point in range(1, BAR)), mine[BAR]]
