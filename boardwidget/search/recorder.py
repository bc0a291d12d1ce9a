from .player import moves_of as moves_of
from .player import unfinished as unfinished
