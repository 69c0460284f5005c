"""Source text to facts. The only place that touches libcst."""
