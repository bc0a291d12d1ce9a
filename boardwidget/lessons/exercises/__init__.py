"""Pencil exercises on a game tree: the questions, their keys, and marking."""
