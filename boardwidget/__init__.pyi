# The public names. Each loads when it is first used.

from . import examples as examples
from .ai.levels import AI as AI
from .ai.mcts import MCTS as MCTS
from .ai.minimax import AlphaBeta as AlphaBeta
from .ai.minimax import Minimax as Minimax
from .ai.proofs import Proof as Proof
from .ai.proofs import openings as openings
from .ai.proofs import proof as proof
from .ai.search import Node as Node
from .ai.search import Search as Search
from .ai.solver import solve as solve
from .ai.trace import note as note
from .ai.trace import trace as trace
from .ai.views.compare import compare as compare
from .online import OnlineError as OnlineError
from .record import Match as Match
from .rules import Event as Event
from .rules import Game as Game
from .rules import IllegalMove as IllegalMove
from .rules import Oustwit as Oustwit
from .rules import Outcome as Outcome
from .rules import State as State
from .rules import TicTacToe as TicTacToe
from .study.conformance import check_game as check_game
from .study.grader import check as check
from .study.grader import grade as grade
from .study.lessons.overview import class_progress as class_progress
from .study.lessons.saved import hand_in as hand_in
from .study.lessons.step import Step as Step
from .study.tournament import tournament as tournament
from .widgets.analysis import analysis as analysis
from .widgets.board.widget import Board as Board
from .widgets.export import export as export
from .widgets.lesson.widget import Lesson as Lesson
from .widgets.lesson.widget import learn as learn
from .widgets.lesson.widget import puzzles as puzzles
from .widgets.matches.entry import matches as matches
from .widgets.online import host as host
from .widgets.online import join as join
from .widgets.online import watch as watch
from .widgets.review.widget import review as review

__version__: str
