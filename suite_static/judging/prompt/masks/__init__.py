"""What a prompt must not show: credentials, and the comments of a page."""
