"""The words by which a column is recognised."""

import unicodedata
from collections.abc import Callable, Iterable
from enum import Enum

from bot.sheets.names import name_key
from bot.sheets.values import Column
from engine.text import Text, say_as


class Other(Enum):
    PLAYER = "player"
    """Either side, as when two columns have the same heading."""
    RESULT = "result"
    """The score, if that is what its cells hold."""
    ASIDE = "aside"
    """Nothing that a result keeps, so nobody is asked about it."""


Meaning = tuple[Column | Other, int]
"""With its rank, of which the lowest is the surest."""

# The second of two entries counts only where no heading of the first is found.
_WORDS: dict[Column | Other, list[Text]] = {
    Column.DATE: [
        # Translators: spreadsheet headings for the day on which a match was played. List any that a club might write,
        # with commas between. In all these lists, case, accents and punctuation make no difference, the English is read
        # anyway, and a heading belongs in one list only.
        say_as("typed", "date, match date, date played, played on, game date, date of match, date time, date and time"),
        # Translators: vaguer spreadsheet headings for the day on which a match was played. They count only if the file
        # has no surer one.
        say_as("typed", "day, played, when, finished, timestamp"),
    ],
    Column.WINNER: [
        # Translators: spreadsheet headings for the winner's name. List any that a club might write, with commas
        # between.
        say_as("typed", "winner, winners, winner name, winner's name, winning player, match winner, won by, victor"),
        # Translators: vaguer spreadsheet headings for the winner's name. They count only if the file has no surer one.
        say_as("typed", "won, win, who won"),
    ],
    Column.LOSER: [
        # Translators: spreadsheet headings for the loser's name. List any that a club might write, with commas between.
        say_as(
            "typed", "loser, losers, looser, loser name, loser's name, losing player, match loser, lost by, defeated"
        ),
        # Translators: vaguer spreadsheet headings for the loser's name. They count only if the file has no surer one.
        say_as("typed", "lost, loss, who lost, runner up, beat"),
    ],
    Column.LENGTH: [
        # Translators: spreadsheet headings for the number of points that a match was played to (7), and not how long it
        # took. List any that a club might write, with commas between.
        say_as("typed", "length, match length, length of match, match to, played to, play to, first to, points to win"),
        # Translators: vaguer spreadsheet headings for the number of points that a match was played to (7), and not how
        # long it took. They count only if the file has no surer one.
        say_as("typed", "len, ml"),
    ],
    Column.SCORE: [
        # Translators: spreadsheet headings for both players' points in one cell (7-3). List any that a club might
        # write, with commas between.
        say_as("typed", "score, scores, final score, match score"),
    ],
    Column.EVENT: [
        # Translators: spreadsheet headings for the name of the tournament, league or club night. List any that a club
        # might write, with commas between.
        say_as("typed", "event, event name"),
        # Translators: vaguer spreadsheet headings for the name of the tournament, league or club night. They count only
        # if the file has no surer one.
        say_as("typed", "tournament, tournament name, competition, tourney, league"),
    ],
    Column.FIRST: [
        # Translators: spreadsheet headings for the first of two players, either of whom may have won. List any that a
        # club might write, with commas between.
        say_as("typed", "player 1, player a, player one, first player, p1, name 1"),
        # Translators: vaguer spreadsheet headings for the first of two players, either of whom may have won. They count
        # only if the file has no surer one.
        say_as("typed", "home, home player, white"),
    ],
    Column.SECOND: [
        # Translators: spreadsheet headings for the second of two players, either of whom may have won. List any that a
        # club might write, with commas between.
        say_as("typed", "player 2, player b, player two, second player, p2, name 2"),
        # Translators: vaguer spreadsheet headings for the second of two players, either of whom may have won. They
        # count only if the file has no surer one.
        say_as("typed", "away, away player, black, red, opponent, opponent name, against, versus, vs"),
    ],
    Column.FIRST_SCORE: [
        # Translators: spreadsheet headings for the first player's points alone (7). List any that a club might write,
        # with commas between.
        say_as(
            "typed",
            "score 1, score a, player 1 score, player a score, score player 1, p1 score, first score, points 1, "
            "points a, player 1 points, p1 points, home score, white score, player score, points for",
        ),
    ],
    Column.SECOND_SCORE: [
        # Translators: spreadsheet headings for the second player's points alone (3). List any that a club might write,
        # with commas between.
        say_as(
            "typed",
            "score 2, score b, player 2 score, player b score, score player 2, p2 score, second score, points 2, "
            "points b, player 2 points, p2 points, away score, black score, red score, opponent score, opponent's "
            "score, points against",
        ),
    ],
    Column.WINNER_SCORE: [
        # Translators: spreadsheet headings for the winner's points alone (7). List any that a club might write, with
        # commas between.
        say_as("typed", "winner score, winner's score, winning score, score winner, winner points, winner's points"),
    ],
    Column.LOSER_SCORE: [
        # Translators: spreadsheet headings for the loser's points alone (3). List any that a club might write, with
        # commas between.
        say_as("typed", "loser score, loser's score, losing score, score loser, loser points, loser's points"),
    ],
    Other.PLAYER: [
        # Translators: spreadsheet headings for a player's name, where the heading does not say which of the two. List
        # any that a club might write, with commas between.
        say_as("typed", "player, player name, name"),
    ],
    Other.RESULT: [
        # Translators: spreadsheet headings for the outcome, which may be a score (7-3) or something else ("won"). List
        # any that a club might write, with commas between.
        say_as("typed", "result, results, final result"),
    ],
    Other.ASIDE: [
        # Translators: spreadsheet headings for what an import ignores, so that nobody is asked about it. List any that
        # a club might write, with commas between.
        say_as(
            "typed",
            "note, notes, comment, comments, remark, remarks, venue, location, time, round, table, board, week, "
            "month, year, season, division, group, id, no, nr, number, row, index, match no, match number, match "
            "id, #",
        ),
    ],
}
OWN_EXPORT = ("match", "finished", "season", "length", "winner", "loser", "winner after", "void")
"""Our own results have at least these."""
LONGEST_CHARACTERS = 80


def heading_key(heading: str) -> str:
    """Its letters and digits alone, without accents."""
    key = name_key(heading[:LONGEST_CHARACTERS])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", key))) or key


def meanings(forms_of: Callable[[Text], Iterable[str]]) -> dict[str, Meaning]:
    """By `heading_key`. A heading that is in two entries has the surer meaning, or else the earlier."""
    found: dict[str, Meaning] = {}
    ranked = [(rank, meaning, entry) for meaning, entries in _WORDS.items() for rank, entry in enumerate(entries)]
    for rank, meaning, entry in sorted(ranked, key=lambda each: each[0]):
        for heading in forms_of(entry):
            found.setdefault(heading_key(heading), (meaning, 2 * rank))
    return found
