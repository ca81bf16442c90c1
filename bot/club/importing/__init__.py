"""Taking over a club's results from a file: read, planned, previewed, and only then written."""
