"""What a member asked for: read the options, call the club, answer."""
