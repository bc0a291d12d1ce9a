"""The searches to a fixed depth: minimax, alpha-beta and expectimax."""
