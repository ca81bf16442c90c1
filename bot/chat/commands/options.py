"""Options that several commands share."""

from discord import app_commands

from bot.chat.commands.describing import translatable
from bot.chat.messages.words import labelled, pace_text
from bot.language.spoken import codes, own_name
from bot.sheets.limits import LONGEST_NAME
from engine.clock import TIMED_PACES, Pace
from engine.text import Text, Words, say, say_as

Number = app_commands.Range[int, 1]
Time = app_commands.Range[str, 1, 60]
GuestName = app_commands.Range[str, 1, LONGEST_NAME]
FINISHED_MATCH = say("Which match (default: the last one in this channel, or else your last)")
# Translators: the names of the four clocks. Use them wherever a message speaks of "daily and relaxed clocks".
_CLOCK_NAMES = {
    Pace.FAST: say_as("a clock", "fast"),
    Pace.LIVE: say_as("a clock", "live"),
    Pace.DAILY: say_as("a clock", "daily"),
    Pace.RELAXED: say_as("a clock", "relaxed"),
}
CLOCKS = [
    app_commands.Choice(name=translatable(labelled(_CLOCK_NAMES[pace], pace_text(pace))), value=pace.value)
    for pace in TIMED_PACES
]
NO_CLOCK = app_commands.Choice(name=translatable(say("none: no clock, for an unrated match")), value=Pace.NONE.value)


def language_choices(automatic: Text) -> dict[str, Words]:
    """`automatic` is the label for choosing none."""
    return {"automatic": automatic, **{code: own_name(code) for code in codes()}}
