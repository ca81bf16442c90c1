"""How the page says no."""


class PageRefusal(Exception):
    """Nothing reached the bot. The message says what to do next, and is shown as plain text."""
