"""What code means: flow, scopes, values, and the summary of each function."""
