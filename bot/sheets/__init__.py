"""Spreadsheets: reading a club's results from CSV or .xlsx, and writing a workbook. No Discord, and no database."""
