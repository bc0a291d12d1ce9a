from .textbook.minimax import AlphaBeta as AlphaBeta
from .textbook.minimax import Minimax as Minimax
