"""From an .xlsx workbook to rows of text."""

from bot.sheets.errors import UnreadableSheet
from bot.sheets.tables import Table


def workbook_tables(data: bytes) -> list[Table]:
    raise UnreadableSheet("That is a workbook. Save it as CSV.")
