"""The tables behind the coach, practice and the daily puzzle."""
