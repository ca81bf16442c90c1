"""Tournaments, and what hangs on them."""
