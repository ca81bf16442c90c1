"""How the page says no."""

from engine.text import Explained


class PageRefusal(Explained):
    """Nothing reached the bot. The reason says what to do next, and is shown as plain text."""
