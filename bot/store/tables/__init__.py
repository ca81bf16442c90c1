"""The queries, a module for each table. They are the same for both databases."""
