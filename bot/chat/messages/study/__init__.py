"""What the coach says, and puzzles."""
