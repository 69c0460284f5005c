"""Check single functions from a test, with the interface of the `suite` package."""
