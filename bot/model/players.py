"""Who plays: members as Discord presents them, and the club's players."""

from dataclasses import dataclass

from bot.model.homes import Home
from bot.model.levels import Level
from engine.text import Text, Words, say

# Translators: stands in for the name of someone who has had their data removed.
FORMER_MEMBER = say("Former member")


def nameless(level: Level | None) -> Text:
    """What a player with no name is called: the computer, or else someone who has been forgotten."""
    # Translators: the computer's name as a player. The level is a word such as "beginner".
    return say("Computer ({level})", level=level.label) if level else FORMER_MEMBER


@dataclass(frozen=True, slots=True)
class Member:
    """Someone as Discord presents them, in one home."""

    home: Home
    user_id: int
    name: str
    username: str = ""
    locale: str = ""
    """Their language in Discord, which it tells only of whoever is asking."""

    @property
    def home_id(self) -> int:
        return self.home.id

    @property
    def called(self) -> Words:
        return self.name


@dataclass(frozen=True, slots=True)
class Preferences:
    own_side_bottom: bool = False
    home_left: bool = False
    high_contrast: bool = False
    pings: bool = True
    confirms: bool = True
    auto_bear_off: bool = False
    game_alerts: bool = False
    """Only ever chosen for one server."""
    turn_alerts: bool = False
    """Only ever the person's, as is their language."""
    language: str = ""
    """Empty to follow Discord's."""


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    """Two with one id are equal: a player who has changed a name or a preference is still the same player."""

    id: int
    user_id: int | None
    name: str
    """For files and logs. With their username after it, if another of the server's players has the same."""
    preferences: Preferences
    level: Level | None = None
    """Set for the computer, which has no user."""
    away_until: float = 0
    is_new: bool = False
    """Until their first match here has started."""
    is_excluded: bool = False
    """From rated play and events, by a moderator."""
    is_guest: bool = False
    """They have a name and no Discord account."""
    locale: str = ""
    """Their language in Discord, as last seen in this home."""
    has_name: bool = True
    """If not, `name` is what they are, in English."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Player) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def languages(self) -> tuple[str, ...]:
        return self.preferences.language, self.locale

    @property
    def called(self) -> Words:
        """Their name, or for those who have none of their own, what they are."""
        return self.name if self.has_name and not self.level else nameless(self.level)

    @property
    def is_forgotten(self) -> bool:
        return not (self.user_id or self.is_guest or self.level)

    @property
    def may_compete(self) -> bool:
        return (self.user_id is not None or self.is_guest) and not self.is_excluded


@dataclass(frozen=True, slots=True)
class Guest:
    """One who is a guest, or was until they were linked."""

    player: Player
    linked_to: Player | None
    """The member, or the other guest, who has their history now."""


Someone = Member | Player
"""Whom a command names: a member, who may have no player yet, or a player such as a guest."""
