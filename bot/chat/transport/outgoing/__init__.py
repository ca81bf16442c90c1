"""A message on its way out: as a value, in its reader's words, and as discord.py takes it."""
