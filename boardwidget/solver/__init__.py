"""What a position is worth: the levels, `solve` and proofs."""
