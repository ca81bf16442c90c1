"""What a server's admins and members decide."""
