"""Gathering what a results file may say in the languages that the bot speaks."""

from babel import Locale

from bot.language.spoken import ENGLISH, every, typed_forms
from bot.sheets.reading.headings import heading_key, meanings
from bot.sheets.reading.vocabulary import Vocabulary, shape_of
from engine.text import Text, say_as

# Translators: what a spreadsheet's cell may hold in place of a value, with commas between: a short form of "not
# given", and Excel's errors as it spells them in your language. Leave out anything that could be a player's name.
_BLANKS = say_as("typed", "n/a, #N/A, #REF!, #VALUE!, #NAME?")
# Translators: how a spreadsheet's cell may give a match's length, with commas between. The 7 stands for any number,
# so give each form that the words can take, as after 1, 3 and 7.
_LENGTHS = say_as("typed", "to 7, 7 pt, 7 pts, 7 point, 7 points, 7-point match")
# Translators: how a spreadsheet's cell may give a score with a word in it, with commas between. Keep both numbers.
_SCORES = say_as("typed", "7 to 3")


def vocabulary_of_all() -> Vocabulary:
    """It reads every catalogue."""
    locales = [Locale.parse(each.locale) for each in every() if each is not ENGLISH]
    months = {
        heading_key(word): number
        for locale in locales
        for widths in locale.months.values()
        for width in ("abbreviated", "wide")
        for number, word in widths[width].items()
    }
    halves = {
        heading_key(locale.day_periods["format"]["abbreviated"][half]): hour
        for locale in locales
        for half, hour in (("am", 0), ("pm", 12))
    }
    # English's own count only straight after a time, since "am" is also German for "on".
    halves = {key: hour for key, hour in halves.items() if key not in ("am", "pm")}
    return Vocabulary(meanings(typed_forms), months, halves, _shapes(_BLANKS), _shapes(_LENGTHS), _shapes(_SCORES))


def _shapes(entry: Text) -> frozenset[str]:
    """Without English's, which has patterns of its own."""
    return frozenset(map(shape_of, typed_forms(entry))) - {"", *map(shape_of, str(entry).split(","))}
