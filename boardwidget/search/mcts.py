from .textbook.mcts import MCTS as MCTS
