"""Minimax, alpha-beta and MCTS as courses teach them, each with its steps and sentences."""
