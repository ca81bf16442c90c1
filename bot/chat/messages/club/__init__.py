"""What is said of rankings, tournaments and settings."""
