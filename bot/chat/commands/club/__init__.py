"""Rankings, tournaments, and what admins and members choose."""
