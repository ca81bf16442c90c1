"""What can happen in a club. No SQL and no Discord."""
