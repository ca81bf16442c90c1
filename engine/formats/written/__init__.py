"""What a match file says, as sheets of cells. No rules apply yet."""
