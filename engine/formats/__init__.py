"""The formats that other backgammon programs speak: match files, position IDs, and the proof of the dice."""
