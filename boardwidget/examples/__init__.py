"""Three classroom games, each in a short file that is written to be read and copied."""

from .breakthrough import Breakthrough
from .connect_four import ConnectFour
from .othello import Othello

__all__ = ["Breakthrough", "ConnectFour", "Othello"]
