"""Who won a game and by how much. The moves, the result line and the next score each say, and can disagree."""

from dataclasses import dataclass, replace

from engine.actions import Win
from engine.color import ByColor, Color
from engine.formats.checking.replay import Replay
from engine.formats.notes import Note
from engine.formats.written.cells import RIGHT_COLUMN, Cell, Kind
from engine.formats.written.sheets import Sheet
from engine.match import Ending
from engine.stakes import Stakes
from engine.text import plural, say
from engine.transcript import Game


@dataclass(frozen=True, slots=True)
class Evidence:
    sheet: Sheet
    replay: Replay
    stakes: Stakes
    next_score: ByColor[int] | None
    has_columns: bool

    @property
    def result(self) -> Cell | None:
        return next((cell for cell in self.sheet.cells if cell.kind is Kind.WIN), None)

    @property
    def gain(self) -> tuple[Color, int] | None:
        """Who alone has more points when the next game begins, and how many more."""
        if not self.next_score:
            return None
        gains = [(color, self.next_score[color] - self.stakes.score[color]) for color in Color]
        changes = [(color, points) for color, points in gains if points]
        return changes[0] if len(changes) == 1 and changes[0][1] > 0 else None

    def needed_by(self, color: Color) -> int | None:
        return self.stakes.length - self.stakes.score[color] if self.stakes.length else None


def settle(evidence: Evidence) -> tuple[Game, list[Note]]:
    game = Game(evidence.stakes.score, evidence.replay.turns)
    notes: list[Note] = []
    outcome = evidence.replay.outcome
    if outcome and outcome.winner:
        is_single = evidence.stakes.jacoby and evidence.replay.cube == 1
        points = _played_out(evidence, outcome.winner, 1 if is_single else outcome.points, notes)
        return replace(game, winner=outcome.winner, points=points, ending=outcome.ending), notes
    winner = _stated_winner(evidence, notes)
    if not winner:
        return game, notes
    points, ending = _conceded(evidence, winner, notes)
    return replace(game, winner=winner, points=points, ending=ending if evidence.replay.is_followed else None), notes


def _played_out(evidence: Evidence, winner: Color, points: int, notes: list[Note]) -> int:
    result, needed = evidence.result, evidence.needed_by(winner)
    if not result:
        return points
    if result.by is not winner and evidence.has_columns:
        # Translators: a match file has a column for each player, and the result belongs in the winner's.
        notes.append(Note(result.line, say("the result stands in the loser's column, and the moves decide")))
    stated = result.number
    if stated is None or stated == points:
        return points
    # Writers give a game that wins the match its full value, the points that were needed, or the length.
    if needed and min(points, stated) >= needed:
        return stated if stated == needed else points
    if evidence.gain == (winner, stated):
        text = plural(
            "the moves make this a {count}-point game, but the file's score is kept",
            "the moves make this a {count}-point game, but the file's score is kept",
            points,
        )
        notes.append(Note(result.line, text))
        return stated
    text = plural(
        "the moves make this a {count}-point game, whatever the result says",
        "the moves make this a {count}-point game, whatever the result says",
        points,
    )
    notes.append(Note(result.line, text))
    return points


def _stated_winner(evidence: Evidence, notes: list[Note]) -> Color | None:
    result, gain = evidence.result, evidence.gain
    if not result:
        if gain:
            notes.append(Note(evidence.sheet.line, say("this game has no result, so the next game's score decides")))
        elif evidence.next_score or any(cell.kind is Kind.RESIGN for cell in evidence.sheet.cells):
            notes.append(Note(evidence.sheet.line, say("this game has no result")))
        return gain[0] if gain else None
    is_placed = evidence.has_columns or not result.alone or result.column >= RIGHT_COLUMN
    if gain:
        if is_placed and gain[0] is not result.by:
            notes.append(Note(result.line, say("the result stands in the loser's column, and the next score decides")))
        return gain[0]
    if is_placed:
        return result.by
    notes.append(Note(result.line, say("the file has lost its columns, so it does not say who won this game")))
    return None


def _conceded(evidence: Evidence, winner: Color, notes: list[Note]) -> tuple[int, Ending]:
    result, cube, needed = evidence.result, evidence.replay.cube, evidence.needed_by(winner)
    line = result.line if result else evidence.sheet.line
    stated = (result and result.number) or (evidence.gain and evidence.gain[1])
    if not stated:
        # Translators: a single game is a plain win, and not a gammon.
        notes.append(Note(line, say("the result gives no points, so a single game is assumed")))
        return cube, Ending.RESIGNED
    possible = [cube * win for win in Win]
    if stated in possible:
        return stated, Ending.RESIGNED
    if needed and stated >= needed:
        is_one_game = needed <= possible[-1] or not evidence.replay.is_followed
        return needed, Ending.RESIGNED if is_one_game else Ending.MATCH_RESIGNED
    if evidence.replay.is_followed:
        text = say("no resignation with the cube on {value} is worth that much, but the result stands", value=cube)
        notes.append(Note(line, text))
    return stated, Ending.RESIGNED
