"""Whose a match is, and where it is shown. Each kind of home owns its differences, so no caller asks which it has."""

from dataclasses import dataclass
from typing import ClassVar, Self

_POSTS_AN_ANSWER = 5
"""Discord's limit on follow-ups where an app is only in someone's account."""


@dataclass(frozen=True, slots=True)
class Place:
    """A channel or a thread."""

    channel_id: int
    posts_an_answer: int | None = None
    """None where the bot may post whenever it likes. Anywhere else it can only answer a command or a tap."""
    server_id: int | None = None
    """Set in a server that the bot is in, whose language it has."""
    languages: tuple[str, ...] = ()
    """Anywhere else, those of the person whose match it is, the best first."""

    @property
    def takes_unprompted_posts(self) -> bool:
        """Reminders, pauses, threads and tidying up all need that."""
        return self.posts_an_answer is None


@dataclass(frozen=True, slots=True)
class Home:
    id: int
    """A server's is its own. Any other is below zero, so nothing can take it for a server."""
    guild_id: int | None
    """The Discord server that its channels are in."""

    has_ratings: ClassVar[bool] = False
    """Without them, each two players have a running score."""
    has_own_preferences: ClassVar[bool] = False
    """Without them, a person's own are the only ones."""
    has_company: ClassVar[bool] = True
    """Whether anyone else is there to play."""
    sees_every_home: ClassVar[bool] = False
    """Whether its member is shown what is theirs in other homes."""
    has_one_writer: ClassVar[bool] = False
    """Whether one process gets all of its interactions."""
    serves_strangers: ClassVar[bool] = True
    """Anyone on Discord can make such a home, so their use of the coach is kept apart."""

    def place(self, channel_id: int, languages: tuple[str, ...] = ()) -> Place:
        return Place(channel_id, _POSTS_AN_ANSWER, languages=languages)

    def owns_channel(self, channel_id: int) -> bool:
        """Whether it is that channel's own home, as it stays even if the bot later joins the channel's server."""
        return self.id == -channel_id

    @classmethod
    def at(cls, channel_id: int, guild_id: int | None = None) -> Self:
        """For a home that is one channel."""
        return cls(-channel_id, guild_id)


class Server(Home):
    has_ratings = has_own_preferences = has_one_writer = True
    serves_strangers = False

    def __init__(self, guild_id: int) -> None:
        super().__init__(guild_id, guild_id)

    def place(self, channel_id: int, languages: tuple[str, ...] = ()) -> Place:
        return Place(channel_id, server_id=self.id)


class PrivateChat(Home):
    """A DM between people, a group DM, or a channel of a server that lacks the bot."""


class BotDm(Home):
    """One person's DM with the bot. Discord may refuse a post there, so for a match it too can only be answered."""

    has_company = False
    sees_every_home = True
