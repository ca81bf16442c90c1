"""Arranging a match and playing it."""
