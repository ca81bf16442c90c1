"""Starting the evaluator's process, keeping it alive, and taking turns at it."""
