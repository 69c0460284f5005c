"""Evaluate expressions to the values that they can have."""
