"""What Discord does with a slash command before the bot sees it."""
