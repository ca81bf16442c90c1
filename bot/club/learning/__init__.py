"""A newcomer's exercises: how a try is judged, and which are solved. It needs no evaluator."""
