"""The most that is accepted from outside."""

MAX_BYTES = 1024 * 1024
MAX_GAMES = 200
TOO_MANY_GAMES = f"that file has over {MAX_GAMES} games: split it into shorter ones"
MAX_LINE_CHARACTERS = 500
"""Nothing longer is searched, which keeps every pattern's cost in proportion to the file."""
MAX_CUBE = 4096
"""GNU Backgammon's limit."""
MAX_ILLEGAL_PLAYS = 20
"""In one game. More is no slip at the board, and each costs a search of all legal plays."""
