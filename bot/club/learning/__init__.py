"""The course that takes a newcomer to a first game. It needs no evaluator."""
