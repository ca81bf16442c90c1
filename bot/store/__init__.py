"""The only SQL: transactions, queries and migrations."""
