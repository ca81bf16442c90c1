"""Playing through the cells of one game."""

from dataclasses import dataclass, replace

from engine.actions import Win
from engine.color import Color
from engine.dice import Dice
from engine.formats.checking.written_play import Effect, Search, effect_of, is_blank, moves_a_checker
from engine.formats.errors import CannotFollow, ImpossiblePlay
from engine.formats.limits import MAX_CUBE, MAX_ILLEGAL_PLAYS
from engine.formats.notes import Concern, Note
from engine.formats.written.cells import Cell, Kind
from engine.match import Ending, Outcome, loss_now
from engine.position import Position
from engine.stakes import Stakes
from engine.text import plural, say
from engine.transcript import Turn


@dataclass(frozen=True, slots=True)
class Replay:
    turns: tuple[Turn, ...]
    plays: int
    cube: int
    outcome: Outcome | None
    """Set if the moves themselves end the game. Its points count a gammon, whatever the Jacoby rule says."""
    is_followed: bool
    notes: tuple[Note, ...]


def replay(cells: tuple[Cell, ...], start: Position, stakes: Stakes, search: Search) -> Replay:
    actions = _actions(cells)
    winner = next((cell.by for cell in cells if cell.kind is Kind.WIN), None)
    table = _Table(start, stakes, search)
    for index, cell in enumerate(actions):
        is_last = index == len(actions) - 1
        try:
            if is_last and index and table.is_echo(cell, actions[index - 1]):
                break
            table.act(cell, may_have_stopped=is_last, has_won=cell.by is winner)
        except CannotFollow as cause:
            concern = Concern.IMPOSSIBLE_PLAY if isinstance(cause, ImpossiblePlay) else Concern.NOT_FOLLOWED
            table.notes.append(Note(cell.line, cause.reason, concern))
            table.plays += sum(each.kind is Kind.ROLL and moves_a_checker(each.text) for each in actions[index:])
            return table.finish(is_followed=False)
    return table.finish(is_followed=True)


def _actions(cells: tuple[Cell, ...]) -> list[Cell]:
    """The cells that change the game: neither results, nor resignations and their answers."""
    return [
        cell
        for before, cell in zip((None, *cells), cells, strict=False)
        if cell.kind not in (Kind.WIN, Kind.RESIGN)
        and not (cell.kind in (Kind.TAKE, Kind.DROP) and before and before.kind is Kind.RESIGN)
    ]


class _Table:
    """A game in progress. Unlike `engine.rules`, it lets stand what the players let stand."""

    def __init__(self, start: Position, stakes: Stakes, search: Search) -> None:
        self.search = search
        self.position = start
        self.stakes = stakes
        self.on_roll: Color | None = None
        self.doubling: Turn | None = None
        """A turn that began with a double, and has no roll yet."""
        self.to_answer: Color | None = None
        self.outcome: Outcome | None = None
        self.turns: list[Turn] = []
        self.plays = 0
        self.illegal_plays = 0
        self.notes: list[Note] = []

    def finish(self, *, is_followed: bool) -> Replay:
        turns = (*self.turns, self.doubling) if self.doubling else tuple(self.turns)
        cube = (self.doubling.play_stakes if self.doubling else self.stakes).cube.value
        return Replay(turns, self.plays, cube, self.outcome, is_followed, tuple(self.notes))

    def is_echo(self, cell: Cell, before: Cell) -> bool:
        """One writer fills the cell of a player who resigns with a copy of the winner's last play."""
        is_copy = (cell.kind, cell.dice, cell.text) == (before.kind, before.dice, before.text)
        if not is_copy or not cell.dice or not moves_a_checker(cell.text):
            return False
        try:
            if cell.by is before.by or (not self.outcome and self._effect(cell.dice, cell.text).play):
                return False
        except CannotFollow:
            pass
        self.notes.append(Note(cell.line, say("the last play only repeats the opponent's, so it is skipped")))
        return True

    def act(self, cell: Cell, *, may_have_stopped: bool, has_won: bool) -> None:
        if self.outcome:
            if cell.kind is Kind.ROLL and is_blank(cell.text) and may_have_stopped:
                return
            # Translators: notes on a match file. To follow a game is to replay its moves, in order to review them.
            raise CannotFollow(say("play goes on after the game has ended, so the game is followed no further"))
        match cell.kind:
            case Kind.ROLL if cell.dice:
                self._roll(cell, cell.dice, may_have_stopped, has_won)
            case Kind.DOUBLE:
                self._double(cell)
            case Kind.TAKE | Kind.DROP | Kind.BEAVER:
                self._answer(cell)
            case Kind.SET_UP:
                raise CannotFollow(
                    say("positions that were set up by hand are not supported, so the game is followed no further")
                )
            case Kind.CUBE_SET:
                raise CannotFollow(
                    say(
                        "the cube was set by hand or by an automatic double, which is not supported, "
                        "so the game is followed no further"
                    )
                )
            case Kind.UNKNOWN:
                raise CannotFollow(say("the action cannot be read, so the game is followed no further"))
            case _:
                raise CannotFollow(say("the row cannot be read, so the game is followed no further"))

    def _roll(self, cell: Cell, dice: Dice, may_have_stopped: bool, has_won: bool) -> None:
        if self.on_roll is cell.by.opponent:
            raise CannotFollow(say("a player rolls out of turn, so the game is followed no further"))
        if self.doubling and not self.doubling.taken:
            # Translators: a double here is an offer of the cube.
            raise CannotFollow(say("the double has no answer, so the game is followed no further"))
        is_first = self.on_roll is None
        if is_first and dice[0] == dice[1]:
            # Translators: a double here is a roll such as 3-3.
            self.notes.append(Note(cell.line, say("a game cannot open with a double, but the roll stands")))
        turn = self.doubling or Turn(cell.by, self.position, self.stakes, opening=is_first and dice[0] != dice[1])
        if is_blank(cell.text):
            effect = self._unwritten(cell, dice, may_have_stopped, has_won)
        else:
            effect = self._effect(dice, cell.text)
        if effect.fault:
            self.illegal_plays += 1
            if self.illegal_plays > MAX_ILLEGAL_PLAYS:
                raise CannotFollow(
                    plural(
                        "there is over {count} illegal play, so the game is followed no further",
                        "there are over {count} illegal plays, so the game is followed no further",
                        MAX_ILLEGAL_PLAYS,
                    )
                )
            self.notes.append(Note(cell.line, effect.fault, Concern.ILLEGAL_PLAY))
        self.turns.append(replace(turn, dice=dice, play=effect.play))
        self.plays += effect.result != self.position
        self.position, self.on_roll, self.stakes = effect.result.flipped(), cell.by.opponent, turn.play_stakes
        self.doubling = self.to_answer = None
        if not effect.result.pips:
            win = loss_now(self.position)
            self.outcome = Outcome(Ending.BORNE_OFF, cell.by, self.stakes.cube.value * win, win)

    def _effect(self, dice: Dice, text: str) -> Effect:
        return effect_of(self.position, dice, text, self.search)

    def _unwritten(self, cell: Cell, dice: Dice, may_have_stopped: bool, has_won: bool) -> Effect:
        plays = list(self.search.plays(self.position, dice).values())
        if not plays or (may_have_stopped and not (has_won and len(plays) == 1 and not plays[0].result.pips)):
            return Effect(self.position)
        if len(plays) > 1:
            raise CannotFollow(say("the play is missing, so the game is followed no further"))
        self.notes.append(Note(cell.line, say("the play is missing, and the only legal one is assumed")))
        return Effect(plays[0].result, plays[0])

    def _double(self, cell: Cell) -> None:
        if self.on_roll is None:
            raise CannotFollow(say("the cube is turned before the opening roll, so the game is followed no further"))
        if self.doubling or self.on_roll is not cell.by:
            raise CannotFollow(say("a player doubles out of turn, so the game is followed no further"))
        if self.stakes.cube.owner is cell.by.opponent:
            raise CannotFollow(say("a player doubles with the opponent's cube, so the game is followed no further"))
        _check_cube(cell, self.stakes.cube.value * 2)
        self.doubling = Turn(cell.by, self.position, self.stakes, doubled=True)
        self.to_answer = cell.by.opponent

    def _answer(self, cell: Cell) -> None:
        turn = self.doubling
        if not turn or self.to_answer is not cell.by:
            raise CannotFollow(
                say("a player answers a double that was not offered, so the game is followed no further")
            )
        value = turn.stakes.cube.value * 2**turn.beavers
        if cell.kind is Kind.BEAVER:
            if self.stakes.length:
                raise CannotFollow(say("beavers belong to money play, so the game is followed no further"))
            if turn.beavers == 2:
                # Translators: a raccoon is the redouble that answers a beaver.
                raise CannotFollow(
                    say("redoubles beyond a raccoon are not supported, so the game is followed no further")
                )
            _check_cube(cell, value * 4)
            self.doubling, self.to_answer = replace(turn, taken=True, beavers=turn.beavers + 1), cell.by.opponent
            return
        self.doubling, self.to_answer = replace(turn, taken=cell.kind is Kind.TAKE or turn.beavers > 0), None
        if cell.kind is Kind.DROP:
            self.outcome = Outcome(Ending.PASSED, cell.by.opponent, value, Win.SINGLE)


def _check_cube(cell: Cell, value: int) -> None:
    if value > MAX_CUBE:
        raise CannotFollow(say("the cube goes beyond {value}, so the game is followed no further", value=MAX_CUBE))
    if cell.number not in (None, value):
        raise CannotFollow(
            say(
                "the cube should go to {value} here (automatic doubles are not supported), "
                "so the game is followed no further",
                value=value,
            )
        )
