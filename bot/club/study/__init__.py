"""Learning from play: hints, reviews, replays and puzzles."""
