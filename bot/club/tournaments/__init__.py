"""Tournaments, from sign-up to their champion."""
