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
MAX_BGF_KEPT_VALUES = 192_000
"""Those that are not analysis, of which an action has up to 16. It is these that cost memory."""
BYTES_A_VALUE = 8
"""A text that is kept counts as one more value for each so many bytes."""
MAX_SGF_VALUES = 250_000
"""An analysed turn has about 30."""
MAX_GAMES = 200
MAX_ACTIONS = 12_000
"""Rolls, cube actions and results. A long money session has 3,200."""
MAX_LINES = 20_000
"""Of a `.mat` or a `.gam`. That session has 1,900."""
MAX_LINE_CHARACTERS = 500
"""Nothing longer is searched, which keeps every pattern's cost in proportion to the file."""
MAX_CUBE = 4096
"""GNU Backgammon's limit."""
MAX_ILLEGAL_PLAYS = 20
"""In one game. More is no slip at the board, and each costs a search of all legal plays."""
MAX_SEARCHED_PLAYS = 100_000
"""The legal plays that are listed to follow one file. A real match needs under 6,000, and one 1-1 can need 2,000."""
PIECE_BYTES = 128 * 1024
"""What is decoded, searched or inflated in one call. No other thread runs during a call, so each must be short."""
