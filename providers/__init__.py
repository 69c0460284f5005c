"""Messages to a verdict, through the official SDKs."""
