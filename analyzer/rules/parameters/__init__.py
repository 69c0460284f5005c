"""Rules on what is said of parameters."""
