"""Where a game was won and lost, and what to learn from it."""
