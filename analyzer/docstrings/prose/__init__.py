"""The only place that reads English. Out come typed claims."""
