"""The gateway, and the pace and bounds of every request."""
