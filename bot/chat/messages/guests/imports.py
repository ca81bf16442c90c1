"""An import: what it asks about the file, its preview, and its undoing."""

from collections.abc import Sequence
from itertools import starmap

from bot.chat.messages import routes
from bot.chat.messages.club.admin import rating_rules_text
from bot.chat.messages.club.choices import Wording, word
from bot.chat.messages.quoting import with_quotes_escaped
from bot.chat.messages.words import bold, day_text, first_few, labelled, literal, one_line, small, when
from bot.chat.transport.post import Button, Post, Style
from bot.club import questions
from bot.club.importing.previews import Choice, Outlook, Preview
from bot.model.imports import Import
from bot.model.players import Someone
from bot.sheets.faults import Fault, describe
from bot.sheets.values import CodePage, Column, Sheet
from engine.text import Language, Number, Text, Words, laid_out, lines, plural, say, say_as, sentences

_LISTED_IMPORTS = 10
_LISTED_NAMES, _LISTED_HEADINGS, _SHORT_NAME, _SHORT_HEADING = 4, 6, 20, 12
"""With every character escaped, a preview still fits one message."""
_MATCHES_A_POST = 25
_HOW = say(
    "Send your club's results with `/admin import file:`, as CSV or .xlsx. It needs a row for each match, with the "
    "**date**, the **winner** and the **loser**. It can also have the length, the score and the event. "
    "You see a preview before anything changes."
)
_ASKED = {
    Column.DATE: say("Which column has the **date** of each match?"),
    Column.WINNER: say("Which column has the **winner**?"),
    Column.LOSER: say("Which column has the **loser**?"),
    Column.LENGTH: say("Which column has the **length** of each match, in points?"),
    Column.SCORE: say("Which column has the **score**, as in 7-3?"),
    Column.EVENT: say("Which column has the name of the **event**?"),
    Column.FIRST: say("Which column has the **first player**?"),
    Column.SECOND: say("Which column has the **second player**?"),
    Column.FIRST_SCORE: say("Which column has the **first player's score**?"),
    Column.SECOND_SCORE: say("Which column has the **second player's score**?"),
    Column.WINNER_SCORE: say("Which column has the **winner's score**?"),
    Column.LOSER_SCORE: say("Which column has the **loser's score**?"),
}
_CODE_PAGES = {
    CodePage.WESTERN: say_as("a text encoding", "Western"),
    CodePage.CYRILLIC: say_as("a text encoding", "Cyrillic"),
    CodePage.GREEK: say_as("a text encoding", "Greek"),
    CodePage.TURKISH: say_as("a text encoding", "Turkish"),
    CodePage.MAC: say_as("a text encoding", "Mac"),
    CodePage.CENTRAL_EUROPEAN: say_as("a text encoding", "Central European"),
    CodePage.MAC_CYRILLIC: say_as("a text encoding", "Mac Cyrillic"),
}


def listing(imports: Sequence[Import]) -> Post:
    shown = imports[:_LISTED_IMPORTS]
    buttons = [[Button(say("Undo import {number}…", number=each.id), routes.UNDO_IMPORT(each.id))] for each in shown]
    return Post(lines(_HOW, *(laid_out("- {}", _item(each)) for each in shown)), rows=buttons, is_layout=True)


def _item(made: Import) -> Text:
    # Translators: an item in a list of past imports, each of which has a number. The time is a date and hour.
    return plural(
        "Import {number}, {time}: {count} result",
        "Import {number}, {time}: {count} results",
        made.size,
        number=made.id,
        time=when(made.made_at, "f"),
    )


def done(made: Import, *, rates_reports: bool) -> Post:
    how_to_rate = say("To rate the results that are reported from now on, use `/admin results rated:True`.")
    text = lines(
        laid_out("### {}", plural("Imported: {count} result", "Imported: {count} results", made.size)),
        say("Ratings are being worked out, and `/leaderboard` shows them."),
        # Translators: word "This is me" as on that button.
        say("Members find their own names with `/guest`, and press **This is me**."),
        None if rates_reports else how_to_rate,
    )
    return Post(text, rows=[[Button(say("Undo this import…"), routes.UNDO_IMPORT(made.id))]], is_layout=True)


def undone(made: Import) -> Text:
    return say("Import {number} is undone, and ratings are worked out again without it.", number=made.id)


def nothing_new(preview: Preview) -> Post:
    head = say("That file has no new result, so nothing has changed.")
    return Post(lines(head, *_rows_left_out(preview), _reading(preview.sheet)), is_layout=True)


def lists_before(preview: Preview, faults: Sequence[Fault], most_bytes: int, language: Language) -> list[Post]:
    """Whatever is too long for the preview itself. Nobody is to be linked unseen. The language is for a file."""
    alike = list(starmap(_match, preview.members_alike)) if len(preview.members_alike) > _LISTED_NAMES else []
    posts = [Post(lines(*alike[at : at + _MATCHES_A_POST])) for at in range(0, len(alike), _MATCHES_A_POST)]
    return [*posts, _all_faults(faults, most_bytes, language)] if len(faults) > len(preview.first_faults) else posts


def _all_faults(faults: Sequence[Fault], most_bytes: int, language: Language) -> Post:
    content = "".join(f"{language.word(describe(each))}\n" for each in faults).encode("utf-8-sig")
    # Translators: "this" is a file that comes with the message.
    text = say("This lists every row that cannot be used.")
    if len(content) > most_bytes:
        # Translators: "the first" is several rows. What is in backticks is a program's command, and stays in English.
        text = say("This lists the first of the rows that cannot be used. `backgammon results` lists them all.")
        content = content[: content.rindex(b"\n", 0, most_bytes) + 1]
    return Post(text, file=("unusable-rows.txt", content))


@word.register
def _which_column(question: questions.WhichColumn) -> Wording:
    offered: list[tuple[Words, int | None]] = [
        (f"{one_line(each.heading)} · {one_line(each.sample)}", each.number) for each in question.among
    ]
    # Translators: an answer to "Which column has the winner?". "It" is the file.
    two_players = say("None: it has two players, with a score each")
    none = two_players if question.column is Column.WINNER else say_as("a column", "None of these")
    # Translators: "each" is each column of a spreadsheet.
    text = lines(_ASKED[question.column], small(say("Each is shown with one of its cells.")))
    return Wording(text, [*offered, *[(none, None)] * question.is_optional], menu=say("Choose a column"))


@word.register
def _which_spelling(question: questions.WhichSpelling) -> Wording:
    offered = [(labelled(_CODE_PAGES[page], one_line(sample)), page) for page, sample in question.among]
    # Translators: "these" are a few of a file's words, as each text encoding would show them.
    text = say("Which of these is spelt rightly? If none is, save the file as CSV UTF-8 or .xlsx.")
    return Wording(text, offered, menu=say("Choose a spelling"))


@word.register
def _is_day_first(question: questions.IsDayFirst) -> Wording:
    # Translators: the cell is such as "2/11/2024".
    text = say(
        "No row shows whether the day or the month comes first. Which date is “{cell}”, in line {line}? "
        "The whole file is read that way.",
        cell=literal(question.cell),
        line=question.line,
    )
    return Wording(text, [(day_text(question.if_day_first), True), (day_text(question.if_month_first), False)])


@word.register
def _undo(question: questions.UndoImport) -> Wording:
    made = question.made
    # Translators: the time is a date and hour. "No others" is no other results, and links are those to members.
    text = say(
        "Undo import {number}, of {time}? Its results are removed, with the guests who have no others and their "
        "links, and ratings are worked out again.",
        number=made.id,
        time=when(made.made_at, "f"),
    )
    at_stake = say("Results that would be removed: {results}.", results=Number(made.size))
    offered = [(say("Undo the import"), None)]
    return Wording(lines(text, at_stake), offered, say_as("an import", "Keep it"), Style.DANGER)


@word.register
def _preview(preview: Preview) -> Wording:
    first, last = map(day_text, preview.days or ())
    players, guests = Number(preview.players), Number(preview.new_guests)
    told = [
        laid_out("### {}", say("Preview: nothing has changed yet")),
        # Translators: the results are a number. The first and the last are dates.
        say(
            "**New results: {results}**, from {first} to {last}.",
            results=Number(preview.results),
            first=first,
            last=last,
        ),
        say("**Players: {players}**. New guests among them: {guests}.", players=players, guests=guests),
        *_people(preview),
        *(_table(preview.outlook, preview) if preview.outlook else ()),
        *_effects(preview),
        *_rows_left_out(preview),
        _reading(preview.sheet),
    ]
    offered = [(say_as("a button that imports a file", "Import"), Choice.IMPORT)]
    if alike := len(preview.members_alike):
        # Translators: a button. To link members is to give them the results that the file has under their names.
        linking = plural("Import, and link {count} member", "Import, and link {count} members", alike)
        offered.append((linking, Choice.IMPORT_AND_LINK))
    if spellings := preview.sheet.spellings:
        sample = literal(spellings[0][1], 60)
        # Translators: the file's text encoding had to be guessed. The sample is a few of its words.
        told.append(say("The file does not say how its letters are stored. I read: {sample}", sample=sample))
        # Translators: a button.
        offered.append((say("The letters are wrong…"), Choice.RESPELL))
    return Wording(lines(*told), offered, say("Cancel"))


def _people(preview: Preview) -> list[Words]:
    alike = list(starmap(_match, preview.members_alike))
    known = [
        " → ".join(literal(each, _SHORT_NAME) for each in pair) for pair in preview.known_otherwise[:_LISTED_NAMES]
    ]
    # Translators: a list of names in the file, each with the player whom it stands for: "A. Smith → Ann".
    told = [say("Known from before: {names}", names=first_few(known, len(preview.known_otherwise)))] * bool(known)
    if not alike:
        return [*told, *[say("No new name is that of a member who has used this bot.")] * bool(preview.new_guests)]
    return [
        *told,
        # Translators: how many of the file's players have the same name as a member of the server.
        say("Named like members: {number}, who are listed above.", number=Number(len(alike)))
        if len(alike) > _LISTED_NAMES
        else say("Named like members: {names}", names=", ".join(alike)),
        small(say("They stay guests unless you link them, which adds these results to the members' own ratings.")),
    ]


def _match(own: str, who: Someone) -> str:
    """A mention shows the organiser who it is. It notifies nobody."""
    return f"{literal(own, _SHORT_NAME)} → <@{who.user_id}>"


def _table(outlook: Outlook, preview: Preview) -> list[Words]:
    if preview.last_season == 1:
        # Translators: the top five of the leaderboard follow, as they would be after an import.
        head = say("The table would begin:")
    else:
        # Translators: the top five of that season's leaderboard follow, as they would be after an import.
        head = say("Season {number} would begin:", number=outlook.season)
    places = (
        laid_out(
            "`{}` {} · {}{} · {}",
            *(place, literal(own, _SHORT_NAME), each.shown_points, "?" * (not each.is_ranked)),
            # Translators: wins and losses in a line of a table, each with a letter or two for what it is.
            say("{wins} W {losses} L", wins=each.wins, losses=each.losses),
        )
        for place, (own, each) in enumerate(outlook.top, 1)
    )
    is_present = outlook.season == preview.last_season
    # Translators: both follow a sentence about the rule by which ratings are worked out.
    remedy = say("`/admin ratings` changes that.") if is_present else say("A season that has ended keeps its rule.")
    return [bold(head), *places, small(sentences(rating_rules_text(outlook.rules), remedy))]


def _effects(preview: Preview) -> list[Words]:
    moved, unmeasured, similar = (
        preview.outlook.moved if preview.outlook else 0,
        preview.unmeasured_rows,
        preview.similar_rows,
    )
    effects = [
        (_warning(say("**Present ratings will move.** Players affected: {players}.", players=Number(moved))), moved),
        (say("No present rating will move."), not (moved or preview.members_alike)),
        # Translators: to link is to give members the results that the file has under their names.
        (say("No present rating will move, unless you link."), not moved and preview.members_alike),
        (
            _warning(say("A season that has ended gains results, so its champion may change.")),
            preview.changes_ended_season,
        ),
        (
            say(
                "The file's seasons are taken over, so this server goes on in season {number}.",
                number=preview.last_season,
            ),
            preview.last_season > preview.present_season,
        ),
        # Translators: the length is the number of points that a match was played to.
        (
            _warning(say("Rows with no length, which count as 1-point matches: {rows}.", rows=Number(unmeasured))),
            unmeasured,
        ),
        (
            _warning(
                say(
                    "Rows that match an imported result, except for its length or event: {rows}. "
                    "If you have changed those, undo the earlier import first, or they count twice.",
                    rows=Number(similar),
                )
            ),
            similar,
        ),
        (
            say("Results that were unrated, and stay so: {results}.", results=Number(preview.unrated_rows)),
            preview.unrated_rows,
        ),
    ]
    return [effect for effect, applies in effects if applies]


def _warning(sentence: Text) -> Text:
    return laid_out("⚠️ {}", sentence)


def _rows_left_out(preview: Preview) -> list[Words]:
    known, void, computer = preview.known_rows, preview.sheet.void_rows, preview.sheet.computer_rows
    bad = preview.fault_count
    counts = [
        (say("Rows that are here already: {rows}.", rows=Number(known)), known),
        (say("Void results, which are left out: {results}.", results=Number(void)), void),
        (say("Matches against the computer, which are left out: {matches}.", matches=Number(computer)), computer),
        (
            say(
                "**Rows that cannot be used: {rows}.** You can mend them, and import the file again.", rows=Number(bad)
            ),
            bad,
        ),
    ]
    faults = [with_quotes_escaped(describe(each)) for each in preview.first_faults]
    # Translators: "the rest" is the other rows that cannot be used.
    more = [say("The file above lists the rest.")] * (bad > len(faults))
    return [*(sentence for sentence, number in counts if number), *(laid_out("- {}", it) for it in (*faults, *more))]


def _reading(sheet: Sheet) -> Words:
    read, unread = [heading for _, heading in sheet.headings], sheet.unused_headings
    tabs = () if sheet.is_own_export else sheet.unused_tabs
    said = sentences(
        say("Columns read: {headings}.", headings=_few(read)) if read else None,
        say("Columns not read: {headings}.", headings=_few(unread)) if unread else None,
        # Translators: a sheet is one tab of a workbook.
        say("Sheets not read: {names}.", names=_few(tabs)) if tabs else None,
    )
    return small(said)


def _few(headings: Sequence[str]) -> Words:
    return first_few([literal(each, _SHORT_HEADING) for each in headings[:_LISTED_HEADINGS]], len(headings))
