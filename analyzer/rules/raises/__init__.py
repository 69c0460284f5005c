"""Rules on what is said of exceptions."""
