"""A match, from its challenge to its last board."""
