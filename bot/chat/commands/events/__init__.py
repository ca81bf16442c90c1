"""Tournaments, leagues and reported results."""
