"""The games, each in a folder with all that is true of it alone."""
