"""Reading a match file, whichever program wrote it: a `.mat`, `.txt`, `.gam`, `.sgf`, `.xg` or `.bgf`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.color import ByColor, Color
from engine.dice import Dice
from engine.formats.checking import conditions
from engine.formats.checking.forfeits import Forfeit, as_forfeit
from engine.formats.checking.replay import Replay, replay
from engine.formats.checking.results import Evidence, settle
from engine.formats.checking.written_play import Search
from engine.formats.errors import UnreadableMatch
from engine.formats.files import layout_of
from engine.formats.limits import MAX_BYTES, MAX_GAMES
from engine.formats.notes import Concern, Note
from engine.formats.written.layout import Layout, Tag
from engine.formats.written.sheets import Sheet
from engine.match import MAX_LENGTH
from engine.stakes import Stakes
from engine.text import Words, plural, say, say_as
from engine.transcript import Game, Transcript

__all__ = [
    "MAX_BYTES",
    "MAX_GAMES",
    "Concern",
    "MatchFile",
    "Note",
    "UnreadableMatch",
    "WrittenRoll",
    "check",
    "read_match",
]


@dataclass(frozen=True, slots=True)
class WrittenRoll:
    game: int
    """Counted from 1."""
    by: Color
    dice: Dice
    line: int | None = None


@dataclass(frozen=True, slots=True)
class MatchFile:
    transcript: Transcript
    """White is the left player. Every turn in it is safe to evaluate."""
    called: ByColor[Words]
    """Printable and never empty, but otherwise whatever the file says. Our own words stand in for a missing name."""
    notes: tuple[Note, ...]
    """In the order of the match."""
    plays: tuple[int, ...]
    """For each game, the turns in which a checker moved."""
    rolls: tuple[WrittenRoll, ...]
    """Every roll in the file, those of games that could not be followed included."""
    tags: Mapping[str, Tag]
    cube_limit: int
    """The cube could go no higher, which `Stakes` cannot express: not doubling from there was no mistake."""

    @property
    def names(self) -> ByColor[str]:
        """In English."""
        return ByColor(*map(str, self.called.both))


def read_match(data: bytes) -> MatchFile:
    """Raises UnreadableMatch, and nothing else, whatever the bytes are."""
    return check(layout_of(data))


def check(layout: Layout) -> MatchFile:
    """Play through what a file says. Raises UnreadableMatch if it is of another game, or too much work."""
    notes = [Note(each.line, each.text) for each in layout.remarks]
    start, search = conditions.starting_position(layout), Search()
    replays = [replay(sheet.cells, start, Stakes(layout.length), search) for sheet in layout.sheets]
    cube_limit = conditions.cube_limit(layout, replays)
    games = _games(layout, replays, cube_limit, notes)
    if "forfeit" in layout.tags and (forfeit := Forfeit.read(layout.tags["forfeit"].value)):
        games = as_forfeit(games, forfeit, layout.length)
    if cube_limit == 1 and layout.length != 1:
        notes.append(Note(layout.tags["cubelimit"].line, say("these games were played without the cube")))
    return MatchFile(
        Transcript(layout.length, tuple(games)),
        # Translators: they stand in for the names that a match file lacks. Each player has a column in it.
        ByColor(layout.names.white or say_as("a player", "Left"), layout.names.red or say_as("a player", "Right")),
        tuple(_placed(note, layout) for note in sorted(notes, key=lambda note: note.line)),
        tuple(each.plays for each in replays[: len(games)]),
        tuple(
            WrittenRoll(number, cell.by, cell.dice, layout.places[cell.line - 1].line if layout.places else cell.line)
            for number, sheet in enumerate(layout.sheets, 1)
            for cell in sheet.cells
            if cell.dice
        ),
        layout.tags,
        cube_limit,
    )


def _placed(note: Note, layout: Layout) -> Note:
    if not layout.places:
        return note
    place = layout.places[note.line - 1]
    return replace(note, line=place.line, place_name=place.name)


def _games(layout: Layout, replays: list[Replay], cube_limit: int, notes: list[Note]) -> list[Game]:
    jacoby = conditions.has_jacoby(layout, replays, notes, has_cube=cube_limit > 1)
    terms = Stakes(layout.length, jacoby=jacoby, beavers=conditions.has_beavers(layout))
    next_scores = [*(sheet.score for sheet in layout.sheets[1:]), None]
    games: list[Game] = []
    for sheet, played, next_score in zip(layout.sheets, replays, next_scores, strict=True):
        score = _score(sheet, games[-1] if games else None, notes)
        if layout.length and max(score.both) >= layout.length:
            notes.append(
                Note(sheet.line, say("the match is over at this score, so the game is skipped"), Concern.NOT_FOLLOWED)
            )
            games.append(Game(score))
            continue
        before = games[-1].score if games else None
        if conditions.skips_crawford(layout, sheet, score, before):
            # Translators: to turn the cube is to double. The game is read as an ordinary game.
            notes.append(
                Note(sheet.line, say("the cube is turned in the Crawford game, so it is read as an ordinary one"))
            )
        stakes = replace(terms, score=score, crawford=conditions.is_crawford(layout, sheet, score, before))
        game, remarks = settle(Evidence(sheet, played, stakes, next_score, layout.has_columns))
        notes += [*played.notes, *remarks]
        turns = tuple(replace(turn, stakes=replace(stakes, cube=turn.stakes.cube)) for turn in game.turns)
        if layout.length - min(score.both) > MAX_LENGTH:
            turns = ()
            text = plural(
                "a player needs over {count} point, too many to evaluate, so only this game's result is kept",
                "a player needs over {count} points, too many to evaluate, so only this game's result is kept",
                MAX_LENGTH,
            )
            notes.append(Note(sheet.line, text, Concern.NOT_FOLLOWED))
        games.append(replace(game, turns=turns))
    return games


def _score(sheet: Sheet, last: Game | None, notes: list[Note]) -> ByColor[int]:
    due = last.score if last else ByColor(0, 0)
    if last and last.winner:
        due = due.replacing(last.winner, due[last.winner] + last.points)
    if not sheet.score:
        notes.append(Note(sheet.line, say("this game has no score line, so the score is counted from the results")))
    elif last and sheet.score != due:
        # Translators: {score} is such as "3-1". "This one" is the different score that the file gives at this place.
        text = say("the results so far make the score {score}, but this one is used", score=f"{due.white}-{due.red}")
        notes.append(Note(sheet.line, text))
    return sheet.score or due
