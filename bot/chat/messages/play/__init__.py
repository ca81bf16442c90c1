"""What is said during a match."""
