"""A page of a tournament: its picture, and the notes that it takes to read it."""

import asyncio
from functools import partial

from bot.chat.messages.pictures import drawn
from bot.chat.messages.words import labelled, name_in_list, plain_name, small
from bot.chat.transport.post import Picture
from bot.model.tournaments import Tournament
from bot.render.tournament import draw_page, key_letters
from engine.events.field import Fixture
from engine.events.pages import (
    AGAINST,
    FOR,
    HEAD_TO_HEAD,
    LOST,
    OPPONENTS_WINS,
    WON,
    Grid,
    Page,
    Table,
    TieBreak,
    entrants_on,
    round_title,
)
from engine.events.scoring import BY_WINS, Scoring
from engine.text import Text, Words, joined, laid_out, say, sentences

_TIE_BREAKS = {
    # Translators: {column} is the abbreviation that heads a column of the table.
    TieBreak.AMONG_TIED: say("{column} breaks a tie: it counts the wins among those tied.", column=HEAD_TO_HEAD),
    # Translators: {column} is the abbreviation that heads a column of the table.
    TieBreak.BEATEN: say(
        "{column} breaks a tie that is left: it adds up the wins of the opponents beaten.", column=OPPONENTS_WINS
    ),
    # Translators: {column} is the abbreviation that heads a column of the table.
    TieBreak.OPPONENTS: say(
        "{column} breaks a tie that is left: it adds up the wins of all opponents.", column=OPPONENTS_WINS
    ),
    TieBreak.SEED: say("Players who are still level stand in the order in which they were seeded."),
}
_MOVES = {
    # Translators: explains the {mark} ▲, which stands beside a player in a league's table.
    1: say("{mark} goes up a division.", mark="▲"),
    # Translators: explains the {mark} ▼, which stands beside a player in a league's table.
    -1: say("{mark} goes down a division.", mark="▼"),
}


async def picture_and_notes(event: Tournament, page: Page) -> tuple[Picture, list[Words]]:
    names, shown = [plain_name(each.player.called) for each in event.entrants], entrants_on(page)
    letters = await asyncio.to_thread(key_letters, page, names)
    withdrawn = [event.player(each) for each in shown if each in event.withdrawn]
    # A list of the withdrawn takes a quarter of the room for names, and leaves the key the rest.
    among = len(shown) * 4 // 3 if withdrawn else len(shown)
    key = (laid_out("[{}] {}", mark, name_in_list(event.player(each), among)) for each, mark in letters.items())
    notes = [joined(" · ", key)]
    if withdrawn:
        gone = joined(", ", (name_in_list(each, 4 * len(withdrawn)) for each in withdrawn))
        # Translators: those who have left a tournament.
        notes.append(say("Withdrawn: {players}", players=gone))
        if event.format.counted(event.field) != event.field:
            notes.append(
                say("Nobody wins or loses against someone who withdrew with under half of their fixtures played.")
            )
    notes += _table_notes(page) if isinstance(page, Table) else []
    if isinstance(page, Table) and not isinstance(page, Grid):
        alt_text = _lines_text(page, names)
    else:
        alt_text = _results_text(event, names, shown)
    return drawn(partial(draw_page, page, names, letters), alt_text), [small(each) for each in notes if each]


def scoring_notes(scoring: Scoring) -> list[Words]:
    # Translators: {win} and {loss} are numbers. A played loss is one that was not a walkover.
    usual = say(
        "Points in the table: {win} for a win, and {loss} for a played loss.", win=scoring.win, loss=scoring.played_loss
    )
    # Translators: one more point in a league's table. "On my board" is in Discord, as opposed to on a real board.
    skill = say("In a match on my board, the lower PR earns 1 more.") if scoring.lower_pr else None
    return [] if scoring == BY_WINS else [sentences(usual, skill)]


def _table_notes(table: Table) -> list[Words]:
    if isinstance(table, Grid) and table.has_tallies:
        # Translators: under a grid whose columns are numbered by place in the standings.
        return [say("Each line shows a player's wins and losses against the player in each place.")]
    if isinstance(table, Grid):
        # Translators: under a grid whose columns are numbered by place. {won} and {lost} are the letters in its cells.
        note = say(
            "Each line shows a player's results against the player in each place: {won} won, {lost} lost.",
            won=WON,
            lost=LOST,
        )
        return [note]
    if table.scoring == BY_WINS:
        # Translators: {scored} and {conceded} head two columns of the table. The points are those won in matches.
        columns = say("{scored} and {conceded} are points.", scored=FOR, conceded=AGAINST)
    else:
        # Translators: {scored} and {conceded} head two columns of the table.
        columns = say("{scored} and {conceded} are the matches' scores.", scored=FOR, conceded=AGAINST)
    moves = {line.moves for line in table.lines}
    return [
        *scoring_notes(table.scoring),
        sentences(columns, *(text for move, text in _MOVES.items() if move in moves)),
        sentences(*(_TIE_BREAKS[each] for each in table.tie_breaks)),
    ]


def _lines_text(table: Table, names: list[Words]) -> Words:
    said = []
    for line in table.lines:
        played, won, points, *_ = line.cells
        # Translators: a line of a tournament's table, for a screen reader. {won} and {played} are numbers of matches.
        record = say("{player}: won {won} of {played}.", player=names[line.seeding - 1], won=won, played=played)
        said.append(laid_out("{}. {}", line.place, record))
        if table.scoring != BY_WINS:
            # Translators: in a league's table.
            said.append(say("Points: {points}.", points=points))
    return sentences(*said)


def _results_text(event: Tournament, names: list[Words], shown: list[int]) -> Words:
    """The latest round first, since that is what should survive the cut."""
    begun = (each.fixture for each in reversed(event.pairings) if all(each.fixture.sides) and not each.is_unstarted)
    said = [
        labelled(round_title(each.round), _result_text(each, names))
        for each in begun
        if any(seeding in shown for seeding in each.sides)
    ]
    if said:
        return sentences(*said)
    return say("No match has been played by {players}.", players=joined(", ", (names[each - 1] for each in shown)))


def _result_text(fixture: Fixture, names: list[Words]) -> Text:
    sides = sorted(filter(None, fixture.sides), key=lambda seeding: seeding != fixture.winner)
    first, second = (names[seeding - 1] for seeding in sides)
    if fixture.winner:
        return say("{winner} beat {loser}.", winner=first, loser=second)
    if fixture.is_decided:
        return say("{first} and {second} have no result.", first=first, second=second)
    return say("{first} plays {second}.", first=first, second=second)
