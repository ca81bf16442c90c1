"""Each brings one kind of message up to date with what is stored."""
