"""The shape of every private question that comes before something that cannot be taken back."""

from collections.abc import Iterable

from bot.chat.messages import routes
from bot.chat.transport.post import Button, Menu, Post
from engine.text import Text, Words


def question(text: Words, choices: Iterable[Button | Menu], safe: Button | Text) -> Post:
    """`safe` is the way out, or the label of one that only closes the question.

    It stands alone in the last row. A new message comes in at the foot of the screen, so that is where the finger
    that asked for it still is.
    """
    way_out = Button(safe, routes.DISMISS()) if isinstance(safe, Text) else safe
    return Post(text, rows=[[each] for each in (*choices, way_out)])
