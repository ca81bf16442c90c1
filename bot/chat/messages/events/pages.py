"""A page of a tournament: its picture, and the notes that it takes to read it."""

import asyncio

from bot.chat.messages.pictures import drawn
from bot.chat.messages.words import name_in_list, one_line
from bot.chat.transport.post import Picture
from bot.chat.transport.wording import LONGEST_ALT_TEXT
from bot.model.tournaments import Tournament
from bot.render.tournament import draw_page
from engine.events.pages import Grid, Page, Table, TieBreak, entrants_on
from engine.events.scoring import BY_WINS, Scoring

_TIE_BREAKS = {
    TieBreak.AMONG_TIED: "H2H breaks a tie: it counts the wins among those tied.",
    TieBreak.BEATEN: "Opp breaks a tie that is left: it adds up the wins of the opponents beaten.",
    TieBreak.OPPONENTS: "Opp breaks a tie that is left: it adds up the wins of all opponents.",
    TieBreak.SEED: "Players who are still level stand in the order in which they were seeded.",
}


async def picture_and_notes(event: Tournament, page: Page) -> tuple[Picture, list[str]]:
    names, shown = [one_line(each.player.name) for each in event.entrants], entrants_on(page)
    drawing = await asyncio.to_thread(draw_page, page, names)
    notes = [
        " · ".join(
            f"[{letter}] {name_in_list(event.player(each), len(shown))}" for each, letter in drawing.letters.items()
        )
    ]
    if withdrawn := [event.player(each) for each in shown if each in event.withdrawn]:
        # The key may have taken most of the room for names.
        notes.append(f"Withdrawn: {', '.join(name_in_list(each, 4 * len(withdrawn)) for each in withdrawn)}")
        if event.format.counted(event.field) != event.field:
            notes.append("Nobody wins or loses against someone who withdrew with under half of their fixtures played.")
    notes += _table_notes(page) if isinstance(page, Table) else []
    if isinstance(page, Table) and not isinstance(page, Grid):
        alt_text = _lines_text(page, names)
    else:
        alt_text = _results_text(event, names, shown)
    return drawn(lambda _: drawing.png, alt_text[:LONGEST_ALT_TEXT]), [f"-# {each}" for each in notes if each]


def scoring_notes(scoring: Scoring) -> list[str]:
    usual = f"Points in the table: {scoring.win} for a win, and {scoring.played_loss} for a played loss."
    skill = "In a match on my board, the lower PR earns 1 more."
    return [] if scoring == BY_WINS else [f"{usual} {skill}" if scoring.lower_pr else usual]


def _table_notes(table: Table) -> list[str]:
    if isinstance(table, Grid) and table.has_tallies:
        return ["Each line shows a player's wins and losses against the player in each place."]
    if isinstance(table, Grid):
        return ["Each line shows a player's results against the player in each place: W won, L lost."]
    moves = {line.moves for line in table.lines}
    arrows = [text for move, text in ((1, "▲ goes up a division."), (-1, "▼ goes down a division.")) if move in moves]
    return [
        *scoring_notes(table.scoring),
        " ".join(
            [
                "For and Against are points."
                if table.scoring == BY_WINS
                else "For and Against are the matches' scores.",
                *arrows,
            ]
        ),
        " ".join(_TIE_BREAKS[each] for each in table.tie_breaks),
    ]


def _lines_text(table: Table, names: list[str]) -> str:
    text = "{place}. {name}: won {1} of {0}." + " Points: {2}." * (table.scoring != BY_WINS)
    return " ".join(text.format(*each.cells, place=each.place, name=names[each.seeding - 1]) for each in table.lines)


def _results_text(event: Tournament, names: list[str], shown: list[int]) -> str:
    """The latest round first, since that is what should survive the cut."""
    lines = []
    for pairing in reversed(event.pairings):
        fixture = pairing.fixture
        if all(fixture.sides) and not pairing.is_unstarted and any(each in shown for each in fixture.sides):
            sides = sorted(filter(None, fixture.sides), key=lambda seeding: seeding != fixture.winner)
            verb = "beat" if fixture.winner else "and" if fixture.is_decided else "plays"
            lines.append(f"Round {fixture.round}: {f' {verb} '.join(names[seeding - 1] for seeding in sides)}.")
    return " ".join(lines) or f"No match has been played by {', '.join(names[each - 1] for each in shown)}."
