"""The evaluator, in a supervised process: computer play, hints and reviews."""
