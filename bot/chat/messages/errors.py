"""What a member is told when their request fails."""

from bot.chat.messages.words import channel_list, link, literal, sentence
from bot.club.errors import AlreadyPlaying, JustPaired, Refusal, WrongChannel
from bot.coach.errors import CoachError
from bot.sheets.errors import UnreadableSheet
from engine.errors import BackgammonError

REFUSALS = (Refusal, CoachError, BackgammonError, UnreadableSheet)
"""Errors that say what to do next. They are no fault of the bot's."""

_LONGEST_REASON = 600
TOO_QUICK = "Did you mean that? The button had only just appeared, so nothing was done. If you did, press it again."
DATABASE_FAILED = "I cannot use my database just now. Try again shortly; `/board` shows where your match stands."
DISCORD_FAILED = "Discord did not take my answer. Try again; `/board` shows where your match stands."
NOT_POSTED_YET = (
    "That is saved. Discord is not taking my posts just now: the board will follow, and no clock runs until then."
)
CANNOT_POST = "That is saved, but I cannot post here. `/resume` in another channel."
UPLOADS_LIMITED = (
    "Discord has limited uploads in this server, so I cannot send files here, and boards come as text. "
    "The server's owner can ask Discord's support about it."
)
SHUT_OUT = (
    "I am not in this private thread, so I cannot post reminders or results here. "
    "Mention me in a message here, which adds me, or use another channel."
)
UNEXPECTED = "Something went wrong on my side, and it has been logged. `/board` shows where your match stands."


def refusal_text(error: Exception) -> str:
    if isinstance(error, WrongChannel):
        return f"In this server, backgammon is played in {channel_list(error.allowed)}."
    if isinstance(error, AlreadyPlaying):
        return f"You two are already playing: {link(error.record)}"
    if isinstance(error, JustPaired):
        return f"You have just been paired on those terms: {link(error.record)}"
    if isinstance(error, UnreadableSheet):  # It may quote the file.
        return literal(str(error), _LONGEST_REASON)
    return sentence(str(error)) if isinstance(error, BackgammonError) else str(error)
