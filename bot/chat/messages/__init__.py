"""What the bot says: club values in, posts out."""
