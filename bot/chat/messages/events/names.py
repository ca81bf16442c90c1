"""Players' names, as several of a tournament's messages show them."""

from collections.abc import Sequence

from engine.text import Text, Words, joined, laid_out


def counted(label: Text, names: Sequence[Words]) -> Text:
    return laid_out("**{} ({}):** {}", label, len(names), joined(", ", names))
