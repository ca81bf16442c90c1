"""An import: what it asks about the file, its preview, and its undoing."""

from collections.abc import Sequence
from itertools import starmap

from bot.chat.messages import routes
from bot.chat.messages.club.admin import rating_rules_text
from bot.chat.messages.club.choices import Wording, word
from bot.chat.messages.words import count, day_text, first_few, literal, one_line, when
from bot.chat.transport.post import Button, Post, Style
from bot.club import questions
from bot.club.importing.previews import Choice, Outlook, Preview
from bot.model.imports import Import
from bot.model.players import Someone
from bot.sheets.faults import Fault, describe
from bot.sheets.values import CodePage, Column, Sheet
from engine.text import say

_LISTED_IMPORTS, _LONGEST_SENTENCE = 10, 200
_LISTED_NAMES, _LISTED_HEADINGS, _SHORT_NAME, _SHORT_HEADING = 4, 6, 20, 12
"""With every character escaped, a preview still fits one message."""
_MATCHES_A_POST = 25
_HOW = (
    "Send your club's results with `/admin import file:`, as CSV or .xlsx. It needs a row for each match, with the "
    "**date**, the **winner** and the **loser**. It can also have the length, the score and the event. "
    "You see a preview before anything changes."
)
_ASKED = {
    Column.DATE: "Which column has the **date** of each match?",
    Column.WINNER: "Which column has the **winner**?",
    Column.LOSER: "Which column has the **loser**?",
    Column.LENGTH: "Which column has the **length** of each match, in points?",
    Column.SCORE: "Which column has the **score**, as in 7-3?",
    Column.EVENT: "Which column has the name of the **event**?",
    Column.FIRST: "Which column has the **first player**?",
    Column.SECOND: "Which column has the **second player**?",
    Column.FIRST_SCORE: "Which column has the **first player's score**?",
    Column.SECOND_SCORE: "Which column has the **second player's score**?",
    Column.WINNER_SCORE: "Which column has the **winner's score**?",
    Column.LOSER_SCORE: "Which column has the **loser's score**?",
}
_CODE_PAGES = {
    CodePage.WESTERN: "Western",
    CodePage.CYRILLIC: "Cyrillic",
    CodePage.GREEK: "Greek",
    CodePage.TURKISH: "Turkish",
    CodePage.MAC: "Mac",
    CodePage.CENTRAL_EUROPEAN: "Central European",
    CodePage.MAC_CYRILLIC: "Mac Cyrillic",
}


def listing(imports: Sequence[Import]) -> Post:
    shown = imports[:_LISTED_IMPORTS]
    lines = [f"- Import {each.id}, {when(each.made_at, 'f')}: {count(each.size, 'result')}" for each in shown]
    buttons = [[Button(f"Undo import {each.id}…", routes.UNDO_IMPORT(each.id))] for each in shown]
    return Post("\n".join([_HOW, *lines]), rows=buttons, is_layout=True)


def done(made: Import, *, rates_reports: bool) -> Post:
    lines = [
        f"### Imported: {count(made.size, 'result')}",
        "Ratings are being worked out, and `/leaderboard` shows them.",
        "Members find their own names with `/guest`, and press **This is me**.",
        *["To rate the results that are reported from now on, use `/admin results rated:True`."] * (not rates_reports),
    ]
    return Post(
        "\n".join(lines), rows=[[Button(say("Undo this import…"), routes.UNDO_IMPORT(made.id))]], is_layout=True
    )


def undone(made: Import) -> str:
    return f"Import {made.id} is undone, and ratings are worked out again without it."


def nothing_new(preview: Preview) -> Post:
    head = "That file has no new result, so nothing has changed."
    return Post("\n".join([head, *_rows_left_out(preview), *_reading(preview.sheet)]), is_layout=True)


def lists_before(preview: Preview, faults: Sequence[Fault], most_bytes: int) -> list[Post]:
    """Whatever is too long for the preview itself. Nobody is to be linked unseen."""
    lines = list(starmap(_match, preview.members_alike)) if len(preview.members_alike) > _LISTED_NAMES else []
    posts = [Post("\n".join(lines[at : at + _MATCHES_A_POST])) for at in range(0, len(lines), _MATCHES_A_POST)]
    return [*posts, _all_faults(faults, most_bytes)] if len(faults) > len(preview.first_faults) else posts


def _all_faults(faults: Sequence[Fault], most_bytes: int) -> Post:
    content = "".join(f"{describe(each)}\n" for each in faults).encode("utf-8-sig")
    text = "This lists every row that cannot be used."
    if len(content) > most_bytes:
        text = "This lists the first of the rows that cannot be used. `backgammon results` lists them all."
        content = content[: content.rindex(b"\n", 0, most_bytes) + 1]
    return Post(text, file=("unusable-rows.txt", content))


@word.register
def _which_column(question: questions.WhichColumn) -> Wording:
    offered: list[tuple[str, int | None]] = [
        (f"{one_line(each.heading)} · {one_line(each.sample)}", each.number) for each in question.among
    ]
    none = "None: it has two players, with a score each" if question.column is Column.WINNER else "None of these"
    text = f"{_ASKED[question.column]}\n-# Each is shown with one of its cells."
    return Wording(text, offered + [(none, None)] * question.is_optional, menu="Choose a column")


@word.register
def _which_spelling(question: questions.WhichSpelling) -> Wording:
    offered = [(f"{_CODE_PAGES[page]}: {one_line(sample)}", page) for page, sample in question.among]
    text = "Which of these is spelt rightly? If none is, save the file as CSV UTF-8 or .xlsx."
    return Wording(text, offered, menu="Choose a spelling")


@word.register
def _is_day_first(question: questions.IsDayFirst) -> Wording:
    text = (
        f"No row shows whether the day or the month comes first. Which date is “{literal(question.cell)}”, "
        f"in line {question.line}? The whole file is read that way."
    )
    return Wording(text, [(day_text(question.if_day_first), True), (day_text(question.if_month_first), False)])


@word.register
def _undo(question: questions.UndoImport) -> Wording:
    made = question.made
    text = (
        f"Undo import {made.id}, of {when(made.made_at, 'f')}? Its results are removed, with the guests who have no "
        f"others and their links, and ratings are worked out again.\nResults that would be removed: {made.size:,}."
    )
    return Wording(text, [("Undo the import", None)], "Keep it", Style.DANGER)


@word.register
def _preview(preview: Preview) -> Wording:
    first, last = map(day_text, preview.days or ())
    lines = [
        "### Preview: nothing has changed yet",
        f"**New results: {preview.results:,}**, from {first} to {last}.",
        f"**Players: {preview.players:,}**. New guests among them: {preview.new_guests:,}.",
        *_people(preview),
        *(_table(preview.outlook, preview) if preview.outlook else ()),
        *_effects(preview),
        *_rows_left_out(preview),
        *_reading(preview.sheet),
    ]
    offered = [("Import", Choice.IMPORT)]
    if alike := len(preview.members_alike):
        offered.append((f"Import, and link {count(alike, 'member')}", Choice.IMPORT_AND_LINK))
    if spellings := preview.sheet.spellings:
        lines.append(f"The file does not say how its letters are stored. I read: {literal(spellings[0][1], 60)}")
        offered.append(("The letters are wrong…", Choice.RESPELL))
    return Wording("\n".join(lines), offered, "Cancel")


def _people(preview: Preview) -> list[str]:
    alike = list(starmap(_match, preview.members_alike))
    known = [
        " → ".join(literal(each, _SHORT_NAME) for each in pair) for pair in preview.known_otherwise[:_LISTED_NAMES]
    ]
    lines = [f"Known from before: {first_few(known, len(preview.known_otherwise))}"] * bool(known)
    if not alike:
        return [*lines, "No new name is that of a member who has used this bot."] if preview.new_guests else lines
    return [
        *lines,
        f"Named like members: {len(alike):,}, who are listed above."
        if len(alike) > _LISTED_NAMES
        else f"Named like members: {', '.join(alike)}",
        "-# They stay guests unless you link them, which adds these results to the members' own ratings.",
    ]


def _match(own: str, who: Someone) -> str:
    """A mention shows the organiser who it is. It notifies nobody."""
    return f"{literal(own, _SHORT_NAME)} → <@{who.user_id}>"


def _table(outlook: Outlook, preview: Preview) -> list[str]:
    head = "**The table would begin:**" if preview.last_season == 1 else f"**Season {outlook.season} would begin:**"
    places = (
        f"`{place}` {literal(own, _SHORT_NAME)} · {each.shown_points}{'?' * (not each.is_ranked)} · "
        f"{each.wins} W {each.losses} L"
        for place, (own, each) in enumerate(outlook.top, 1)
    )
    is_present = outlook.season == preview.last_season
    remedy = "`/admin ratings` changes that." if is_present else "A season that has ended keeps its rule."
    return [head, *places, f"-# {rating_rules_text(outlook.rules)} {remedy}"]


def _effects(preview: Preview) -> list[str]:
    moved = preview.outlook.moved if preview.outlook else 0
    sentences = {
        f"⚠️ **Present ratings will move.** Players affected: {moved:,}.": moved,
        "No present rating will move.": not (moved or preview.members_alike),
        "No present rating will move, unless you link.": not moved and preview.members_alike,
        "⚠️ A season that has ended gains results, so its champion may change.": preview.changes_ended_season,
        f"The file's seasons are taken over, so this server goes on in season {preview.last_season}.": (
            preview.last_season > preview.present_season
        ),
        f"⚠️ Rows with no length, which count as 1-point matches: {preview.unmeasured_rows:,}.": preview.unmeasured_rows,
        f"⚠️ Rows that match an imported result, except for its length or event: {preview.similar_rows:,}. "
        "If you have changed those, undo the earlier import first, or they count twice.": preview.similar_rows,
        f"Results that were unrated, and stay so: {preview.unrated_rows:,}.": preview.unrated_rows,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _rows_left_out(preview: Preview) -> list[str]:
    counts = {
        "Rows that are here already: {:,}.": preview.known_rows,
        "Void results, which are left out: {:,}.": preview.sheet.void_rows,
        "Matches against the computer, which are left out: {:,}.": preview.sheet.computer_rows,
        "**Rows that cannot be used: {:,}.** You can mend them, and import the file again.": preview.fault_count,
    }
    faults = [f"- {literal(describe(each), _LONGEST_SENTENCE)}" for each in preview.first_faults]
    more = ["- The file above lists the rest."] * (preview.fault_count > len(faults))
    return [*(sentence.format(number) for sentence, number in counts.items() if number), *faults, *more]


def _reading(sheet: Sheet) -> list[str]:
    lists = {
        "Columns read: {}.": [heading for _, heading in sheet.headings],
        "Columns not read: {}.": sheet.unused_headings,
        "Sheets not read: {}.": () if sheet.is_own_export else sheet.unused_tabs,
    }
    said = [
        sentence.format(first_few([literal(each, _SHORT_HEADING) for each in items[:_LISTED_HEADINGS]], len(items)))
        for sentence, items in lists.items()
        if items
    ]
    return [f"-# {' '.join(said)}"]
