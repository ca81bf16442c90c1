"""Slash commands and button handlers, one module a subject."""

from bot.chat.commands import (
    admin,
    answers,
    archive,
    challenge,
    coach,
    help,
    leaderboard,
    personal,
    position,
    resign,
    resume,
    turn,
)

SUBJECTS = [
    module.SUBJECT
    for module in (
        challenge,
        turn,
        answers,
        resign,
        coach,
        archive,
        position,
        leaderboard,
        personal,
        resume,
        admin,
        help,
    )
]
