"""What tests use: the testers, the pytest plugin and its recordings."""
