"""Source to facts, docstrings to claims, and the checks that compare the two."""
