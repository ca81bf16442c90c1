"""How large a results file may be, and what a row of it may hold."""

from datetime import date

from engine.formats.limits import MEGABYTE

MAX_ROWS = 100_000
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 150 * MEGABYTE
"""Of a workbook. Our own export of `MAX_ROWS` results unpacks to about half of this."""
MAX_PACKING = 100
"""How many times its own size a workbook may unpack to. Real ones reach about 20."""
MAX_SECONDS = 300.0
MAX_MEMORY_BYTES = 768 * MEGABYTE
"""Of the process that reads a file. Only Linux enforces it."""
MAX_SHEETS = 100
MAX_COLUMNS = 100
"""Cells further to the right are not looked at."""
FEWEST_CELLS = 3
"""A date and two players."""
LONGEST_NAME, LONGEST_EVENT = 64, 100
"""In characters."""
EARLIEST_DAY = date(1970, 1, 2)
"""The first that is after the start of Unix time in every zone."""
TOP_ROWS = 200
"""The headings are looked for, and what a column holds is judged, in this many of the first rows that are not empty."""
