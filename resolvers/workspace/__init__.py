"""A project's files and modules, and a record of what was read."""
