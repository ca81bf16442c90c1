"""Puzzles, their topics, and members' files."""
