"""Trains with the notebook's own cells, and reports the exam against processor time on one thread.

python -m benchmarks.alphazero                      five seeds of tic-tac-toe, each to its targets
python -m benchmarks.alphazero oustwit FOLDER       20 minutes, saved in FOLDER, and then its level

The time counts self-play and learning, and leaves out the exams. A run in FOLDER continues,
and with --minutes 0 it is only measured.
"""

import argparse
import time
from pathlib import Path
from random import Random

import torch

import boardwidget as bw
from boardwidget.rules import as_game
from tests.course.exercises import Student

from .duel import MOVE_LIMIT, summary

SEEDS = (11, 12, 13, 14, 15)  # none was used to choose the notebook's settings
BARE, SEARCHING, SECONDS = 0.90, 0.99, 180
PLAYOUTS, GAMES = 100, 100


def new_trainer(game, seed):
    student = Student("13-alphazero")
    cell = student.cell('GAME = "tictactoe"')
    cell.source = cell.source.replace('GAME = "tictactoe"', f"GAME = {game!r}")
    student.run_until("## The exam")
    return student.names["Trainer"](seed)


def train(trainer, seconds):
    """Whole rounds for at least so long. Returns the time that they took."""
    started = time.process_time()
    while (spent := time.process_time() - started) < seconds:
        trainer.round()
    return spent


def score(trainer, game, playouts=0, positions=None):
    network = trainer.net.predict
    player = bw.PUCT(network, playouts) if playouts else network
    return bw.accuracy(player, game, positions, seed=trainer.rounds, progress=False).score


def reach_the_targets(seed):
    """A sample says when to try the search on every position, since that is slow."""
    trainer, spent = new_trainer("tictactoe", seed), 0
    while spent < SECONDS:
        spent += train(trainer, 5)
        bare, searching = score(trainer, "tictactoe"), score(trainer, "tictactoe", PLAYOUTS, 1000)
        if bare >= BARE and searching >= SEARCHING:
            searching = score(trainer, "tictactoe", PLAYOUTS, 10_000)
            if searching >= SEARCHING + 0.002:  # two standard errors
                break
    print(
        f"seed {seed}: bare {bare:.1%}, {PLAYOUTS} playouts {searching:.1%}, after {spent:.0f} s "
        f"(target: {BARE:.0%} and {SEARCHING:.0%} within {SECONDS} s)",
        flush=True,
    )


def long_run(game, folder, minutes):
    trainer, spent = new_trainer(game, SEEDS[0]), 0
    folder.mkdir(exist_ok=True)
    if (latest := folder / f"{game}-latest.pt").exists():
        spent, trainer.rounds, weights, optimizer = torch.load(latest, weights_only=True)
        trainer.net.load_state_dict(weights)
        trainer.optimizer.load_state_dict(optimizer)
    while spent < 60 * minutes:
        spent += train(trainer, min(60, 60 * minutes - spent))
        saved = spent, trainer.rounds, trainer.net.state_dict(), trainer.optimizer.state_dict()
        for path in (folder / f"{game}-{spent:04.0f}.pt", latest):
            torch.save(saved, path)
        print(
            f"{spent:.0f} s, {trainer.rounds} rounds: bare {score(trainer, game):.1%}", flush=True
        )
    agent = bw.PUCT(trainer.net.predict, PLAYOUTS)
    print(f"After {spent / 60:.1f} minutes:")
    for player in trainer.net.predict, agent:
        print(bw.accuracy(player, game, positions=None, progress=False).summary, flush=True)
    for level in range(1, 9):
        points = against(agent, level, as_game(game))
        print(f"Against level {level}: {summary(points)}", flush=True)
        if sum(points) < len(points) / 2:
            break


def against(agent, level, game):
    """The agent's points. Each opening of two random moves is played from both sides."""
    states, sides = [], game.sides * (GAMES // 2)
    for number in range(GAMES):
        chance, state = Random(number // 2), game.start()
        for _ in range(2):
            state = state.play(chance.choice(state.legal_moves()))
        states.append(state)
    for _ in range(MOVE_LIMIT):
        playing = [number for number, state in enumerate(states) if not state.outcome]
        own = [number for number in playing if states[number].turn == sides[number]]
        moves = dict(zip(own, agent.moves([states[number] for number in own]), strict=True))
        for number in playing:
            move = moves.get(number) or bw.AI(level, seed=number)(states[number])
            states[number] = states[number].play(move)
    winners = [state.outcome and state.outcome.winner for state in states]
    return [float(won == side) if won else 0.5 for won, side in zip(winners, sides, strict=True)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("game", nargs="?")
    parser.add_argument("folder", nargs="?", type=Path, default=Path())
    parser.add_argument("--minutes", type=float, default=20)
    given = parser.parse_args()
    if given.game:
        long_run(given.game, given.folder, given.minutes)
    else:
        for each in SEEDS:
            reach_the_targets(each)
