"""Slash commands and button handlers, one module a subject."""

from bot.chat.commands import answers, challenge, coach, help, leaderboard, personal, resign, turn

SUBJECTS = [module.SUBJECT for module in (challenge, turn, answers, resign, coach, leaderboard, personal, help)]
