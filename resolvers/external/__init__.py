"""What lies outside the project: jedi and its stubs."""
