"""What each database and reference manager means by its tags and columns."""
