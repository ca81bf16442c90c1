"""Players' names, as several of a tournament's messages show them."""

from collections.abc import Sequence

from bot.chat.messages.words import one_line
from engine.text import Text, Words, joined, laid_out


def plain_name(called: Words, limit: int | None = None) -> Words:
    """For a label or a picture, where there is no markup to escape."""
    return called if isinstance(called, Text) else one_line(called)[:limit] or "?"


def counted(label: Text, names: Sequence[Words]) -> Text:
    return laid_out("**{} ({}):** {}", label, len(names), joined(", ", names))
