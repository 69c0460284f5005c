"""What is made of a model's findings: tests for the code, and new words for the docs."""
