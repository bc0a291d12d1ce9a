"""The search behind a move."""
