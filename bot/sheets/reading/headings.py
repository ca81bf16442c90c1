"""The words by which a column is recognised."""

import re
import unicodedata
from enum import Enum
from functools import cache

from bot.sheets.names import name_key
from bot.sheets.values import Column


class Other(Enum):
    PLAYER = "player"
    """Either side, as when two columns have the same heading."""
    RESULT = "result"
    """The score, if that is what its cells hold."""
    ASIDE = "aside"
    """Nothing that a result keeps, so nobody is asked about it."""


# Commas part the headings. Those after a bar count only where none before it is found.
_WORDS: dict[Column | Other, str] = {
    Column.DATE: "date, match date, date played, played on, game date, date of match, date time, date and time"
    " | day, played, when, finished, timestamp",
    Column.WINNER: "winner, winners, winner name, winner's name, winning player, match winner, won by, victor"
    " | won, win, who won",
    Column.LOSER: "loser, losers, looser, loser name, loser's name, losing player, match loser, lost by, defeated"
    " | lost, loss, who lost, runner up, beat",
    Column.LENGTH: "length, match length, length of match, match to, played to, play to, first to, points to win"
    " | len, ml",
    Column.SCORE: "score, scores, final score, match score",
    Column.EVENT: "event, event name | tournament, tournament name, competition, tourney, league",
    Column.FIRST: "player 1, player a, player one, first player, p1, name 1 | home, home player, white",
    Column.SECOND: "player 2, player b, player two, second player, p2, name 2"
    " | away, away player, black, red, opponent, opponent name, against, versus, vs",
    Column.FIRST_SCORE: "score 1, score a, player 1 score, player a score, score player 1, p1 score, first score,"
    " points 1, points a, player 1 points, p1 points, home score, white score, player score, points for",
    Column.SECOND_SCORE: "score 2, score b, player 2 score, player b score, score player 2, p2 score, second score,"
    " points 2, points b, player 2 points, p2 points, away score, black score, red score, opponent score,"
    " opponent's score, points against",
    Column.WINNER_SCORE: "winner score, winner's score, winning score, score winner, winner points, winner's points",
    Column.LOSER_SCORE: "loser score, loser's score, losing score, score loser, loser points, loser's points",
    Other.PLAYER: "player, player name, name",
    Other.RESULT: "result, results, final result",
    Other.ASIDE: "note, notes, comment, comments, remark, remarks, venue, location, time, round, table, board, week,"
    " month, year, season, division, group, id, no, nr, number, row, index, match no, match number, match id, #",
}
OWN_EXPORT = ("match", "finished", "season", "length", "winner", "loser", "winner after", "void")
"""Our own results have at least these."""
_REMARK = re.compile(r"[(\[][^(\[]*[)\]]")
_LONGEST_CHARACTERS = 80


def heading_key(heading: str) -> str:
    """Its letters and digits alone, without accents."""
    key = name_key(heading[:_LONGEST_CHARACTERS])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", key))) or key


def meaning_of(heading: str) -> tuple[Column | Other, int] | None:
    """With its rank, of which the lowest is the surest. A remark in brackets, as in "Length (points)", may follow."""
    if found := _meanings().get(heading_key(heading)):
        return found
    found = _meanings().get(heading_key(_REMARK.sub("", heading[:_LONGEST_CHARACTERS])))
    return found and (found[0], found[1] + 1)


@cache
def _meanings() -> dict[str, tuple[Column | Other, int]]:
    return {
        heading_key(heading): (meaning, 2 * rank)
        for meaning, words in _WORDS.items()
        for rank, headings in enumerate(words.split("|"))
        for heading in headings.split(",")
    }
