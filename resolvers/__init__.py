"""Facts to a call graph: our own index first, then jedi."""
