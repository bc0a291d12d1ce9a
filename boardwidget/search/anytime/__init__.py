"""The levels' searches, which can be stopped at any time and give their best move so far."""
