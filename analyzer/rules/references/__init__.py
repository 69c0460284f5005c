"""Rules on the names that a text links to."""
