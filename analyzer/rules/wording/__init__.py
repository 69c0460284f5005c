"""Rules on what a sentence promises."""
