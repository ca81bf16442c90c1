"""Results of matches that were played over the board or elsewhere."""
