"""Why the best action is best, in facts that are counted on the board or read from the evaluator's chances."""
