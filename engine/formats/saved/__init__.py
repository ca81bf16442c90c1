"""The files that programs save for themselves: lists of actions, with analysis that is left unread."""
