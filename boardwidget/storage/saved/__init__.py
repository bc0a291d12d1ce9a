"""The user's saved games, local and online."""
