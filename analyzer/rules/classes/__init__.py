"""What a class, its attributes and its overrides are documented to be."""
