"""A pencil exercise on a game tree."""
