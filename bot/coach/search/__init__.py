"""The search. Only the evaluator's process imports it."""
