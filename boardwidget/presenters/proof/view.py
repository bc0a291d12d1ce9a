"""What the page is told about a line of a proof."""

from typing import TypedDict

from ...draw.text import plies
from ...record import Match
from ...rules import State
from ...solver.proofs import Proof
from ..scene import Scene, scene


class Defence(TypedDict):
    text: str
    words: str
    tone: str
    best: bool


class ProofView(TypedDict):
    revision: int
    claim: str
    status: str
    scenes: list[Scene]  # since the defence last moved. The last is the position shown
    defences: dict[str, Defence]  # the longest first
    moves: list[str]
    movers: list[int]
    ply: int
    earliest: int  # the first ply that can be shown


def proof_view(proof: Proof, match: Match, ply: int, earliest: int, revision: int) -> ProofView:
    game, state = match.game, match.states[ply]
    defending = not state.outcome and state.turn != proof.winner
    defended = [at + 1 for at in range(ply) if match.states[at].turn != proof.winner]
    scenes = [
        scene(
            match.states[at],
            *((match.states[at - 1], match.moves[at - 1]) if at else (None, None)),
            playable=defending and at == ply,
            previews=False,
            ages=True,
        )
        for at in range(defended[-1] if defended else ply, ply + 1)
    ]
    return {
        "revision": revision,
        "claim": f"{proof.winner.title()} wins {game.title} within {plies(proof.plies)}",
        "status": _status(proof, state),
        "scenes": scenes,
        "defences": _defences(proof, state) if defending else {},
        "moves": list(match.moves),
        "movers": [game.sides.index(each.turn) for each in match.states[:-1]],
        "ply": ply,
        "earliest": earliest,
    }


def _defences(proof: Proof, state: State) -> dict[str, Defence]:
    left = {move: proof.plies_left(state.play(move)) for move in state.legal_moves()}
    longest = max(filter(None, left.values()), default=0)

    def defence(move: str) -> Defence:
        if (length := left[move]) is None:
            return Defence(text="?", words="The proof has no answer.", tone="loss", best=False)
        words, best = f"After {move}, {_answer(proof, state.play(move))}", length == longest
        return Defence(text=str(length + 1), words=words, tone="good" if best else "", best=best)

    return {move: defence(move) for move in sorted(left, key=lambda move: -(left[move] or 0))}


def _answer(proof: Proof, state: State) -> str:
    winner = proof.winner.title()
    if state.outcome:
        return f"{winner} has won."
    if state.turn != proof.winner:
        return f"{state.turn.title()} moves again."
    return f"{winner} answers {proof.move(state)}."


def _status(proof: Proof, state: State) -> str:
    if state.outcome:
        return state.game.verdict(state.outcome)
    side, left = state.turn.title(), proof.plies_left(state)
    if left is None or state.turn == proof.winner:
        return f"{side} to move. The proof has a gap here: check() says where."
    return f"Pick a defence for {side}. The best lasts {plies(left)} against this proof."
