"""Records the tree that a user's own function explores."""
