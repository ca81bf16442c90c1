"""The most that is accepted from outside."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 8 * MEGABYTE
"""Of any file. Analysed, a turn takes up to 2.3 kB as SGF, and a long 25-point match has 3,000."""
MAX_TEXT_BYTES = MEGABYTE
"""Of a `.mat` or a `.gam`, which hold no analysis."""
MAX_XG_BYTES = 32 * MEGABYTE
"""Once inflated. A turn takes 5 kB, analysed or not."""
MAX_BGF_BYTES = 16 * MEGABYTE
"""Once inflated. An analysed turn takes 2 kB."""
MAX_BGF_VALUES = 1_500_000
"""An analysed turn has up to 330. A value can be as short as one byte, so it is these that cost time."""
MAX_SGF_VALUES = 250_000
"""An analysed turn has about 30."""
MAX_GAMES = 200
TOO_MANY_GAMES = f"that file has over {MAX_GAMES} games: split it into shorter ones"
MAX_ACTIONS = 12_000
"""Rolls, cube actions and results in an `.xg`, a `.bgf` or an `.sgf`."""
MAX_LINE_CHARACTERS = 500
"""Nothing longer is searched, which keeps every pattern's cost in proportion to the file."""
MAX_CUBE = 4096
"""GNU Backgammon's limit."""
MAX_ILLEGAL_PLAYS = 20
"""In one game. More is no slip at the board, and each costs a search of all legal plays."""
