"""Tournaments, club nights and reported results."""
