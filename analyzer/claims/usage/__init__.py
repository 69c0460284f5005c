"""What a text tells its reader to type: commands, variables, settings, paths and extras."""
