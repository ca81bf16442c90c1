"""What falls due, whether or not anybody asks."""
