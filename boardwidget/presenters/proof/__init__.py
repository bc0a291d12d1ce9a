"""A proof, to explore on a board."""
