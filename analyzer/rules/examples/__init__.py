"""Rules on the code that a text shows."""
