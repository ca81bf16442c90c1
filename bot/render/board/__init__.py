"""The picture of a position, and its alt text."""
