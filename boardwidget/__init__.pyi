# The public names. Each loads when it is first used.

from . import examples as examples
from .classroom.conformance import check_game as check_game
from .classroom.grader import check as check
from .classroom.marking.marking import grade as grade
from .classroom.marking.progress import class_progress as class_progress
from .classroom.tournament import tournament as tournament
from .games.oustwit.openings import openings as openings
from .games.oustwit.rules import Oustwit as Oustwit
from .games.tictactoe.rules import TicTacToe as TicTacToe
from .lessons.saved import hand_in as hand_in
from .lessons.step import Step as Step
from .online import OnlineError as OnlineError
from .presenters.matches.entry import matches as matches
from .record import Match as Match
from .rules import Event as Event
from .rules import Game as Game
from .rules import IllegalMove as IllegalMove
from .rules import Outcome as Outcome
from .rules import State as State
from .search.gametree import Chance as Chance
from .search.gametree import GameTree as GameTree
from .search.node import Node as Node
from .search.search import Search as Search
from .search.textbook.expectimax import Expectimax as Expectimax
from .search.textbook.mcts import MCTS as MCTS
from .search.textbook.minimax import AlphaBeta as AlphaBeta
from .search.textbook.minimax import Minimax as Minimax
from .search.tracer.trace import note as note
from .search.tracer.trace import trace as trace
from .search.views.compare import compare as compare
from .solver.levels import AI as AI
from .solver.proofs import Proof as Proof
from .solver.proofs import proof as proof
from .solver.solve import solve as solve
from .widgets.analysis import analysis as analysis
from .widgets.board import Board as Board
from .widgets.export import export as export
from .widgets.lesson import Lesson as Lesson
from .widgets.lesson import learn as learn
from .widgets.lesson import puzzles as puzzles
from .widgets.online import host as host
from .widgets.online import join as join
from .widgets.online import watch as watch
from .widgets.review import review as review

__version__: str
