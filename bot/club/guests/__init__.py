"""Players who have a name and no Discord account."""
