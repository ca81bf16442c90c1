"""Players who have only a name, and the results that came with them from files."""
