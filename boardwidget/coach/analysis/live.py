"""An evaluation that follows a position, and deepens in the background."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from ...play.job import THREADS, Job
from ...rules import State
from ...search.budget import Budget
from .values import Evaluation, evaluations

SECONDS = 15 if THREADS else 0.5  # with no threads, the page waits for the search
HEAD_START = 0.015  # seconds before a search starts, so that the move reaches the page first
REMEMBERED = 100  # positions


@dataclass(frozen=True)
class LiveState:
    """How far the search of one position has come."""

    state: State | None = None
    evaluation: Evaluation | None = None
    running: bool = False
    seconds: float = 0  # the longest limit that a search of it has run to
    error: str = ""


class LiveEvaluation:
    """Calls `changed`, from another thread, whenever the search has changed `progress`."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.progress = LiveState()
        self._changed, self._lock = changed, threading.RLock()
        self._job: Job | None = None
        self._known: dict[State, LiveState] = {}

    def follow(self, state: State | None) -> None:
        """Turn to `state`, or to nothing. What was found there before shows at once."""
        if state is None or state.outcome:
            self._start(LiveState(), 0)
        elif state != self.progress.state:
            known = self._known.get(state, LiveState(state))
            self._start(known, 0 if known.seconds else SECONDS)

    def deepen(self) -> None:
        """Search again, for four times as long."""
        if not self.progress.running:
            self._start(self.progress, 4 * self.progress.seconds or SECONDS)

    def close(self) -> None:
        job = self._job
        self.follow(None)
        if job:
            job.close()

    def _start(self, progress: LiveState, seconds: float) -> None:
        with self._lock:
            if self._job:
                self._job.cancel()
            self._job, state = None, progress.state
            self.progress = replace(progress, running=bool(state and seconds), error="")
            if state and seconds:
                self._job = Job(partial(self._search, state, seconds), HEAD_START)

    def _search(self, state: State, seconds: float, stop_event: threading.Event) -> None:
        known, budget = self.progress.evaluation, Budget(seconds, stop=stop_event)
        try:
            with closing(evaluations(state, budget, hurried=True)) as found:
                for evaluation in found:
                    if not known or evaluation.depth >= known.depth or evaluation.settled:
                        self._report(stop_event, evaluation=evaluation)
        except Exception as error:  # a game's own code may raise, and no cell would show it
            problem = f"The search failed. {type(error).__name__}: {error}"
            self._report(stop_event, running=False, error=problem)
        else:
            self._report(stop_event, running=False, seconds=seconds)

    def _report(self, stop_event: threading.Event, **news: object) -> None:
        with self._lock:
            if stop_event.is_set() or not (state := self.progress.state):
                return
            self.progress = replace(self.progress, **news)  # type: ignore[arg-type]
            self._known.pop(state, None)
            self._known[state] = self.progress
            if len(self._known) > REMEMBERED:
                del self._known[next(iter(self._known))]
        self._changed()
