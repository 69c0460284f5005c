"""`--diff`: what changed since a commit, and what depends on it."""
