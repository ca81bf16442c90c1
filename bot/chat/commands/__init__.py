"""Slash commands and button handlers, one module a subject."""

from bot.chat.commands import answers, challenge, help, leaderboard, personal, resign, turn

SUBJECTS = [module.SUBJECT for module in (challenge, turn, answers, resign, leaderboard, personal, help)]
