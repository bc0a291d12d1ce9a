"""Playing as a person does."""

import boardwidget as bw
from boardwidget.presenters.matches import entry

X_WINS = "a1 b1 a2 b2 a3"


def click(board, moves):
    for move in moves.split():
        board._presenter._on_play(board._table.snapshot.revision, move)
        board.wait(60)
    return board


def resume(row):
    return bw.Board._of(entry.resume(row))


def clicked_out(game, players, **options):
    """A game that the person resigns after one click."""
    board = bw.Board(game, players, **options)
    board.wait(60)
    click(board, board.state.legal_moves()[0]).resign()
    return board
