"""What the reader of spreadsheets says, made safe to post."""

from dataclasses import replace

from bot.chat.messages.words import literal
from engine.text import Joined, Message, Text, Words


def with_quotes_escaped(said: Words) -> Words:
    """Whatever in it is not our own words or a number has come from the file."""
    if isinstance(said, Joined):
        return replace(said, parts=tuple(it if isinstance(it, int) else with_quotes_escaped(it) for it in said.parts))
    if isinstance(said, Message):
        facts = ((key, fact if isinstance(fact, int) else with_quotes_escaped(fact)) for key, fact in said.facts)
        return replace(said, facts=tuple(facts))
    return said if isinstance(said, Text) else literal(said)
