"""Make the opening table, or prove one of its entries again.

python -m scripts.proofs.openings search journal.jsonl --nodes 12e6 60e6 300e6
python -m scripts.proofs.openings store journal.jsonl
python -m scripts.proofs.openings prove b3 d4
"""

import argparse
import sys
import time
from dataclasses import asdict

from boardwidget.games.oustwit.engine.prover import Prover
from boardwidget.games.oustwit.openings import KEYS, Opening, OpeningTable, after, openings
from boardwidget.games.oustwit.proofs import search_with, stored_proof
from boardwidget.search.budget import Budget

from .common import Journal, distinct, update_table

FIRST_MOVES = distinct([""])
REPLIES = distinct(FIRST_MOVES[::-1])  # the centre first, where proofs come sooner


def find(moves, nodes):
    """A proof of the opening, or None; and the nodes that it took."""
    state = after(moves)
    prover = Prover(state, Budget(nodes=nodes))
    return stored_proof(state) or search_with(prover, state), prover.nodes


def search(options):
    """Give every opening that is still unproved each budget in turn."""
    journal = Journal(options.journal)
    for budget in options.nodes:
        for moves in REPLIES:
            if any(row["winner"] or row["budget"] >= budget for row in journal.find(moves=moves)):
                continue
            started = time.process_time()
            proof, nodes = find(moves, budget)
            row = Opening(moves)
            if proof:
                row = Opening(moves, proof.winner, proof.plies, proof.line[0])
                proof.save(journal.path.with_name(f"{moves.replace(' ', '-')}.proof"))
            cpu = round(time.process_time() - started, 1)
            journal.add(**asdict(row), budget=budget, nodes=nodes, cpu=cpu)


def first_move(move, replies):
    """Blue needs one reply that wins, and Red needs to beat them all."""
    rows = {reply: replies[f"{move} {reply}"] for reply in after(move).legal_moves()}
    if blue := {reply: row.within for reply, row in rows.items() if row.winner == "blue"}:
        return Opening(move, "blue", 1 + min(blue.values()), min(blue, key=blue.get))
    if all(row.winner for row in rows.values()):
        longest = max(rows, key=lambda reply: rows[reply].within)
        return Opening(move, "red", 1 + rows[longest].within, longest)
    return Opening(move)


def unlike_replies(first):
    """The openings that begin with `first`, less their mirror images."""
    mirrors = [each.to_key for each in KEYS.orientations if each.to_key(first) == first]
    replies = {min(mirror(reply) for mirror in mirrors) for reply in after(first).legal_moves()}
    return [f"{first} {reply}" for reply in sorted(replies)]


def store(options):
    """Write the journal's results, and the first moves that follow from them, into the package."""
    last = {row["moves"]: row for row in Journal(options.journal).rows}
    fields = "moves", "winner", "within", "move"
    rows = [Opening(*map(last[moves].get, fields)) for moves in REPLIES]
    table = OpeningTable(rows, ())
    firsts = [first_move(move, table) for move in FIRST_MOVES]
    # Several openings can lead to one position, which was searched once.
    replies = [table[moves] for move in FIRST_MOVES for moves in unlike_replies(move)]
    update_table(openings=[asdict(row) for row in firsts + replies])


def prove(options):
    """Search until the entry is proved again, and have the checker play the proof out."""
    entry = openings()[" ".join(options.moves)]
    if " " in entry.moves:
        needed = [entry.moves]
    elif entry.winner == "blue":
        needed = [f"{entry.moves} {entry.move}"]
    else:
        needed = distinct([entry.moves])
    for moves in needed:
        proof, nodes = find(moves, options.nodes)
        print(f"{moves}: {proof or 'nothing proved'}, in {nodes:,} nodes", flush=True)
        if not proof or proof.winner != (entry.winner or proof.winner):
            sys.exit(f"That does not bear out {entry}.")
        print(report := proof.check())
        if not report.passed:
            sys.exit(1)


def main():
    def count(text):
        return int(float(text))

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    searching, storing, proving = (
        commands.add_parser(each.__name__, help=each.__doc__) for each in (search, store, prove)
    )
    searching.add_argument("journal", help="for the results so far; proofs are saved beside it")
    searching.add_argument("--nodes", type=count, nargs="+", required=True)
    searching.set_defaults(run=search)
    storing.add_argument("journal")
    storing.set_defaults(run=store)
    proving.add_argument("moves", nargs="+")
    proving.add_argument("--nodes", type=count, default=10**10)
    proving.set_defaults(run=prove)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
