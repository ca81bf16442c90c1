"""Names and small phrases that many messages share."""

import re
import unicodedata
from dataclasses import replace

from bot.coach.levels import Level
from bot.store.matches import MatchRecord
from bot.store.players import Player
from bot.store.terms import Terms
from engine.clock import Pace
from engine.color import ByColor, Color

DISCS = {Color.WHITE: "⚪", Color.RED: "🔴"}
PACES = {
    Pace.LIVE: "2 minutes a turn, then a 5-minute reserve",
    Pace.DAILY: "24 hours a turn",
    Pace.RELAXED: "3 days a turn",
}
_NAME_LENGTH = 40
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need these.


def one_line(text: str) -> str:
    """Without line breaks, or invisible characters that could reorder the text around it."""
    visible = (
        each if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf", "Cs") else " " for each in text
    )
    return " ".join("".join(visible).split())


def literal(text: str, limit: int = _NAME_LENGTH) -> str:
    """Someone's text, made unable to format, link or ping."""
    escaped = re.sub(r"[\\*_~`|<>\[\]()#:.\-]", r"\\\g<0>", one_line(text)[:limit].strip())
    return escaped.replace("@", "@\u200b") or "?"


def name(player: Player) -> str:
    return f"**{literal(player.name)}**"


def side(record: MatchRecord, color: Color) -> str:
    return f"{DISCS[color]} {name(record.players[color])}"


def pings(*players: Player) -> list[int]:
    """Those of the players who can be notified, and want to be."""
    return [player.user_id for player in players if player.user_id and player.preferences.pings]


def call(player: Player) -> str:
    """A mention, unless the player has turned pings off."""
    return f"<@{player.user_id}>" if pings(player) else name(player)


def terms_text(terms: Terms, *, clock: bool = True) -> str:
    parts = [f"{terms.length}-point match", "rated" if terms.rated else "unrated"]
    return " · ".join([*parts, *[PACES[terms.pace]] * clock, *["tutor on"] * terms.tutor])


def nameless(record: MatchRecord) -> MatchRecord:
    """For a server whose AutoMod objects to a player's name."""
    white, red = record.players.both
    return replace(record, players=ByColor(replace(white, name="White"), replace(red, name="Red")))


def link(record: MatchRecord) -> str:
    return jump(record.guild_id, record.where, record.board_id)


def jump(guild_id: int, channel_id: int, message_id: int | None) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}" + (f"/{message_id}" if message_id else "")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:]}.".replace("*", "\\*")


def when(moment: float, style: str = "R") -> str:
    """A time that each reader's Discord shows in their own terms."""
    return f"<t:{int(moment)}:{style}>"


def level_text(level: Level) -> str:
    return f"{level.value.capitalize()} (PR {level.measured_pr:g})"
