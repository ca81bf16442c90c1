"""Slash commands and button handlers, one module a subject."""

from bot.chat.commands import admin, answers, challenge, coach, help, leaderboard, personal, resign, resume, turn

SUBJECTS = [
    module.SUBJECT for module in (challenge, turn, answers, resign, coach, leaderboard, personal, resume, admin, help)
]
