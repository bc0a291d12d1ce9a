"""The example games against OpenSpiel's, move for move, and their move counts and speed."""

import time
from random import Random

import pyspiel

from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.rules import moves

GAMES = 1_000
SPIEL_NAMES = {ConnectFour: "connect_four", Othello: "othello", Breakthrough: "breakthrough"}
DEPTHS = {ConnectFour: 7, Othello: 7, Breakthrough: 4}


def _translated(game, text, state):
    """An OpenSpiel action's text as our move."""
    if isinstance(game, ConnectFour):  # "x3" is the fourth column
        file = "abcdefg"[int(text[1])]
        return next(at for at in game.squares if at[0] == file and not state.at(at))
    if isinstance(game, Breakthrough):  # its first mover starts from the top, and "*" captures
        return "".join(f"{at[0]}{9 - int(at[1])}" for at in moves.squares(text.rstrip("*")))
    return text


def _pieces(game, reference):
    """Each side's squares, read from OpenSpiel's diagram."""
    letters = "bw" if isinstance(game, Breakthrough) else "xo"
    lines = str(reference).splitlines()
    if isinstance(game, Othello):
        rows = [line.split()[1:-1] for line in lines if line[:1].isdigit()]
    elif isinstance(game, Breakthrough):
        rows = [line[1:] for line in lines if line[:1].isdigit()]
    else:
        rows = lines[::-1]
    return [
        {
            f"{'abcdefgh'[file]}{rank}"
            for rank, row in enumerate(rows, 1)
            for file, cell in enumerate(row)
            if cell == letter
        }
        for letter in letters
    ]


def compare(game, games, seed=0):
    """Play random games in both, and return the plies compared. Any difference raises."""
    chance, spiel, plies = Random(seed), pyspiel.load_game(SPIEL_NAMES[type(game)]), 0
    for _ in range(games):
        state, reference = game.start(), spiel.new_initial_state()
        while not reference.is_terminal():
            actions = {
                _translated(game, reference.action_to_string(action), state): action
                for action in reference.legal_actions()
            }
            assert sorted(state.legal_moves()) == sorted(actions), state
            assert state.turn == game.sides[reference.current_player()], state
            move = chance.choice(state.legal_moves())
            state, plies = state.play(move), plies + 1
            reference.apply_action(actions[move])
            assert [set(state.pieces(side)) for side in game.sides] == _pieces(game, reference)
        winner = {1: game.sides[0], 0: None, -1: game.sides[1]}[reference.returns()[0]]
        assert state.outcome.winner == winner and not state.legal_moves(), state
    return plies


def count(state, depth):
    """The move sequences of that length."""
    if depth == 1:
        return len(state.legal_moves())
    return sum(count(state.play(move), depth - 1) for move in state.legal_moves())


def count_in_openspiel(state, depth):
    if depth == 1:
        return len(state.legal_actions())
    return sum(count_in_openspiel(state.child(each), depth - 1) for each in state.legal_actions())


if __name__ == "__main__":
    for kind, depth in DEPTHS.items():
        game = kind()
        print(f"{game.title}: {GAMES:,} games agree with OpenSpiel, {compare(game, GAMES):,} plies")
        began = time.process_time()
        ours = count(game.start(), depth)
        speed = count(game.start(), depth - 1) / (time.process_time() - began)
        theirs = count_in_openspiel(pyspiel.load_game(SPIEL_NAMES[kind]).new_initial_state(), depth)
        print(f"  sequences of {depth} plies: {ours:,}; in OpenSpiel {theirs:,}")
        print(f"  about {speed:,.0f} moves played a second")
