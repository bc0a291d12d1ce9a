"""Who decides what happens in a game: the rules in this process, or a room's referee."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import NoReturn

from ..record import Match
from ..rules import State
from .snapshot import Action, Ruling, Seat

Reply = Future[None] | None  # None when the request has been carried out already


class Authority(ABC):
    """The table calls the abstract methods under its lock, so they never block."""

    game_id: str

    @abstractmethod
    def ruling(self) -> Ruling: ...

    @abstractmethod
    def move(self, move: str) -> Reply: ...

    @abstractmethod
    def undo(self) -> Reply: ...

    @abstractmethod
    def resign(self, side: str | None) -> Reply: ...

    @abstractmethod
    def restart(self, start: State | None) -> Reply: ...

    @abstractmethod
    def seat(self, side: str, seat: Seat) -> Reply: ...

    def refusal(self, action: Action) -> ValueError | None:
        """The error that explains why `action` is not permitted, if this authority has one."""
        return None

    def open(self, on_change: Callable[[], None]) -> None:
        """From now on, call `on_change` when the ruling changes unasked."""
        return

    def catch_up(self) -> None:
        """Return once the ruling has all that was decided before now."""
        return

    def wait(self, reply: Future[None]) -> None:
        """Return once the request stands, or raise its refusal."""
        reply.result()

    def close(self) -> None:
        return None


class Replay(Authority):
    """A match that can only be looked through."""

    game_id = "replay"

    def __init__(self, match: Match) -> None:
        self._match = match

    def ruling(self) -> Ruling:
        match = self._match
        names = zip(match.game.sides, match.players, strict=True)
        return Ruling(
            match=match,
            start=match.states[0],
            seats={side: Seat("remote", name or "Human") for side, name in names},
            permitted=frozenset(("review", "analyse")),
            game_id=self.game_id,
            version=self,
        )

    def refusal(self, action: Action) -> ValueError:
        advice = "" if self._match.outcome else " Press Resume to play on."
        return ValueError(f"This is a replay.{advice}")

    def _refuse(self, *arguments: object) -> NoReturn:
        raise self.refusal("play")

    move = undo = resign = restart = seat = _refuse  # type: ignore[assignment]
