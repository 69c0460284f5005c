"""Rules on what is said of results."""
