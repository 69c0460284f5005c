"""Rules on what a reader types from the docs, held against the inventory."""
