"""The parts of the pytest plugin that its options turn on."""
