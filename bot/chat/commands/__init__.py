"""Slash commands and button handlers, one module a subject."""

from bot.chat.commands import (
    admin,
    answers,
    archive,
    challenge,
    coach,
    help,
    personal,
    position,
    puzzles,
    resign,
    resume,
    standings,
    tournament,
    turn,
)

_PLAYING = (challenge, turn, answers, resign, resume, personal, help)
_STUDYING = (coach, archive, position, puzzles)
_CLUB = (standings, tournament, admin)
SUBJECTS = [module.SUBJECT for module in (*_PLAYING, *_STUDYING, *_CLUB)]
