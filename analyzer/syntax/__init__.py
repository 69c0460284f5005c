"""Source to plain, serialisable facts."""
