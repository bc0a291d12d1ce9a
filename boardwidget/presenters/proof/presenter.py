"""Pick any defence, and see the proof's answer."""

from threading import RLock

from ...draw.board import picture
from ...record import Match
from ...rules import drawable
from ...solver.proofs import Proof
from ..base import Presenter
from ..requests import request
from .view import ProofView, proof_view


class ProofPresenter(Presenter):
    bundle = "proof"

    def __init__(self, proof: Proof) -> None:
        self._proof, self._lock, self._revision = proof, RLock(), 0
        self._match = self._answered(Match.from_moves(proof.start))
        self._ply = len(self._match.moves)
        super().__init__()

    def __repr__(self) -> str:
        return repr(self._proof)

    def _answered(self, match: Match) -> Match:
        """With the proof's moves, until the defence is to move or the proof has none."""
        proof = self._proof
        while not match.outcome and match.state.turn == proof.winner:
            try:
                match = match.play(proof.move(match.state))
            except ValueError:
                break
            if len(match.moves) > proof.plies:
                break
        return match

    def _go(self, match: Match, ply: int) -> None:
        self._match, self._ply = match, ply
        self._revision += 1

    def _stops(self) -> list[int]:
        """The plies that can be shown: each at which the person can defend, and the last."""
        earlier = enumerate(self._match.states[:-1])
        defending = [ply for ply, state in earlier if state.turn != self._proof.winner]
        return [*defending, len(self._match.moves)]

    def view(self) -> ProofView:
        with self._lock:
            return proof_view(self._proof, self._match, self._ply, self._stops()[0], self._revision)

    def picture(self, first: bool = False) -> str:
        match, ply = self._match, self._ply
        last = match.moves[ply - 1] if ply else None
        return picture(drawable(match.states[ply], last, status=repr(self._proof).strip("<>")))

    @request
    def _on_defend(self, revision: int, move: str) -> None:
        with self._lock:
            earlier = self._match.until(self._ply)
            if revision == self._revision and earlier.state.turn != self._proof.winner:
                match = self._answered(earlier.play(move))
                self._go(match, len(match.moves))
        self.refresh()

    @request
    def _on_seek(self, ply: int) -> None:
        with self._lock:
            *stops, last = self._stops()
            self._go(self._match, next((each for each in stops if each >= ply), last))
        self.refresh()

    @request
    def _on_browse(self, plies: int) -> None:
        with self._lock:
            stops = self._stops()
            index = stops.index(self._ply) + plies
            self._go(self._match, stops[max(0, min(index, len(stops) - 1))])
        self.refresh()
