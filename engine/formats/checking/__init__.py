"""Playing those cells through by the rules, to find what really happened."""
