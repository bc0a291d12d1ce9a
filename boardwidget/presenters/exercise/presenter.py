"""An exercise on the page."""

import threading
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial

from ...draw.gametree import drawing
from ...lessons import saved
from ...lessons.exercises.attempt import Attempt, Value
from ...lessons.exercises.marking import Marks, mark
from ...lessons.exercises.question import Answer, Place, Question
from ...lessons.progress import Progress, StepRecord
from ...lessons.work import Entries, LessonWork, StepWork, digest
from ..hand_in import HandingIn
from ..requests import request
from .view import Checked, ExerciseView, filled


class ExercisePresenter(HandingIn):
    """Saves each entry as it is made, as a lesson of one step, and opens with what was saved."""

    bundle = "exercise"

    def __init__(self, question: Question) -> None:
        self.question, self._lock = question, threading.RLock()
        task = digest(f"{question.algorithm} {question.prune_equal} {question.tree!r}")
        step = StepWork(task, task, StepRecord("", question.title))
        self._blank = LessonWork(f"exercise {task}", question.full_title, (step,))
        self._work, self._unsaved = saved.load(self._blank), ""
        self._cleared: Entries | None = None  # while Clear can be undone
        # The last Check, until the next entry. Work that was checked and right opens that way.
        self._checked = (self.marks() or None) if self.progress.done else None
        super().__init__()

    @property
    def progress(self) -> Progress:
        return self._work.progress

    def marks(self) -> Marks:
        """For what is on the screen. A value below a cut is kept, hidden, and does not count."""
        entries, places = self._entries, self.question.places.values()
        pruned = frozenset().union(*(it.leaves for it in places if it.name in entries["cuts"]))
        values = {
            place.name: Value.read(text, place.name)
            for place in places
            if (text := entries["values"].get(place.name)) and not place.leaves <= pruned
        }
        return mark(self.question, Attempt(values, pruned, whole=True))

    def view(self) -> ExerciseView:
        with self._lock:
            question, entries, marks = self.question, self._entries, self._checked
            names, slip = list(question.places), None if marks is None else marks.slip
            tree = Answer(question).drawn() if marks else filled(question, entries, slip)
            checked = Checked(verdict="right", text=self._key(), node=None) if marks else None
            if slip:
                checked = Checked(
                    verdict="unfinished" if slip.kind == "blank" else "wrong",
                    text=slip.why,
                    node=names.index(slip.node),
                )
            return ExerciseView(
                title=question.title,
                details=question.details,
                instruction=question.instruction,
                prunes=question.prunes,
                signed=any((leaf.value or 0) < 0 for leaf in question.tree.leaves),
                drawing=drawing(tree),
                typed=[entries["values"].get(name, "") for name in names],
                checked=checked,
                stars=self.progress.stars,
                begun=self._work.steps[0].entries is not None,
                cleared=self._cleared is not None,
                unsaved=self._unsaved,
            )

    def picture(self, first: bool = False) -> str:
        sheet = self.question.worksheet()
        return replace(
            sheet, tree=sheet.tree if first else filled(self.question, self._entries)
        ).figure()

    def __repr__(self) -> str:
        return repr(self.question)

    @property
    def _entries(self) -> Entries:
        return self._work.steps[0].entries or Entries(values={}, cuts=[])

    def _key(self) -> str:
        return Answer(self.question).worksheet().text

    def _place(self, node: int) -> Place:
        if not 0 <= node < len(places := list(self.question.places.values())):
            raise ValueError("The tree has no such node.")
        return places[node]

    def _save(self, change: saved.Change) -> None:
        saved.change(self._blank, change)
        self._unsaved, self._work = saved.flush(), saved.load(self._blank)

    def _enter(self, edit: Callable[[Entries], object], cleared: Entries | None = None) -> None:
        """`edit` changes what is saved, which another view of this exercise may have added to."""

        def change(work: LessonWork) -> LessonWork:
            edit(entries := deepcopy(work.steps[0].entries) or Entries(values={}, cuts=[]))
            kept = entries if entries["values"] or entries["cuts"] else None
            return replace(work, steps=(work.steps[0]._replace(entries=kept),))

        with self._lock:
            self._save(change)
            self._checked, self._cleared = None, cleared
        self.refresh()

    @request
    def _on_write(self, node: int, text: str) -> None:
        """Give a node a value, or take it away with empty `text`."""
        if not (place := self._place(node)).children:
            raise ValueError("A leaf's value is given.")
        if not text.strip():
            self._enter(lambda entries: entries["values"].pop(place.name, None))
            return
        Value.read(text, place.name)
        typed = " ".join(text.split()).replace("<=", "≤").replace(">=", "≥")
        self._enter(lambda entries: entries["values"].update({place.name: typed}))

    @request
    def _on_cut(self, node: int, cut: bool) -> None:
        """Cut the branch to a node; or restore it, and the branches that lead to it."""
        place = self._place(node)
        if not (self.question.prunes and node):
            raise ValueError("There is no branch to cut there.")
        above = {it.name for it in self.question.places.values() if place in it.walk()}

        def edit(entries: Entries) -> None:
            cuts = set(entries["cuts"])
            entries["cuts"] = sorted(cuts | {place.name} if cut else cuts - above)

        self._enter(edit)

    @request
    def _on_check(self) -> None:
        """A wrong step is one mistake, however often the same work is checked. A blank is none."""
        with self._lock:
            if self._checked is not None:
                return
            self._work = saved.load(self._blank)
            self._checked = marks = self.marks()
            if not (marks.slip and marks.slip.kind == "blank"):
                event = StepRecord("", "", solved=marks.passed, mistakes=int(not marks.passed))
                self._save(partial(LessonWork.plus, index=0, event=event))
        self.refresh()

    @request
    def _on_clear(self) -> None:
        """Empty the tree. The record of mistakes and stars stands."""
        if entries := self._work.steps[0].entries:
            self._enter(lambda now: now.update(Entries(values={}, cuts=[])), cleared=entries)

    @request
    def _on_undo(self) -> None:
        if cleared := self._cleared:
            self._enter(lambda now: now.update(deepcopy(cleared)))
