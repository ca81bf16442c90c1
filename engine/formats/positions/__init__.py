"""One position, as the IDs that programs give it."""
