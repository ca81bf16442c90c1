"""The most that is accepted from outside."""

MAX_BYTES = 1024 * 1024
MAX_GAMES = 200
MAX_CUBE = 4096
"""GNU Backgammon's limit."""
MAX_ILLEGAL_PLAYS = 20
"""In one game. More is no slip at the board, and each costs a search of all legal plays."""
