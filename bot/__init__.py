"""The Discord bot around the engine."""
