"""Tasks in this process, for a debugger and for Pyodide. No limit applies to them."""

import random
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from .errors import describe_error
from .task import Files, OutputFile, Steps, Stopped, Task, import_path, seed_random


class InlineSandbox:
    """Like `Sandbox`, but nothing is copied, and a KeyboardInterrupt is the user's."""

    def __init__(self, hidden: Iterable[Path] = ()) -> None:
        self._path = import_path(hidden)

    def start(self, steps: Steps, files: Files | None = None, seed: int | None = None) -> Task:
        return _InlineTask(steps, files, seed, self._path)


class _InlineTask(Task):
    """Swaps its folder, modules, random state and output in for each step, and out after it."""

    def __init__(
        self, steps: Steps, files: Files | None, seed: int | None, path: list[str]
    ) -> None:
        super().__init__(files, path)
        self._steps = steps()
        self._working_folder = self._folder
        self._modules: dict[str, ModuleType] = {}
        self._stream = self.enter_context(_DebuggableOutput(self._output)).as_text()
        outer = _random_state()
        seed_random(seed)
        self._random = _swap_random_state(outer)

    def step(self, seconds: float, value: object = None) -> Any:
        outer = _swap_random_state(self._random)
        with self._own_files(), redirect_stdout(self._stream), redirect_stderr(self._stream):
            try:
                return self._steps.send(value)
            except (KeyboardInterrupt, StopIteration):
                raise
            except BaseException as error:
                raise Stopped("raised", describe_error(error)) from None
            finally:
                self._random = _swap_random_state(outer)

    @contextmanager
    def _own_files(self) -> Iterator[None]:
        """Two students may each have a helpers.py, so a task's modules stay out of sys.modules."""
        if not self._path:
            yield
            return
        with chdir(self._working_folder):
            path, before = sys.path, set(sys.modules)
            sys.path = self._path
            sys.modules.update(self._modules)
            try:
                yield
            finally:
                for name in [name for name in sys.modules.keys() - before if self._is_own(name)]:
                    self._modules[name] = sys.modules.pop(name)
                sys.path, self._working_folder = path, Path.cwd()

    def _is_own(self, name: str) -> bool:
        fields = getattr(sys.modules[name], "__dict__", {})
        places = [fields["__file__"]] if fields.get("__file__") else fields.get("__path__", [])
        return any(Path(place).is_relative_to(self._folder) for place in places)


def _random_state() -> tuple[Any, Any]:
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and numpy.get_state()


def _swap_random_state(state: tuple[Any, Any]) -> tuple[Any, Any]:
    """Put `state` in place, and return the one that it replaces."""
    replaced = _random_state()
    random.setstate(state[0])
    if state[1]:
        sys.modules["numpy.random"].set_state(state[1])
    return replaced


class _DebuggableOutput(OutputFile):
    """What a debugger prints goes to the console."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a")
        self._console = sys.stdout

    def write(self, data: Any) -> int:
        if all(frame.f_globals.get("__name__") != "bdb" for frame, _ in traceback.walk_stack(None)):
            return super().write(data)
        print(bytes(data).decode("utf-8", "replace"), end="", file=self._console, flush=True)
        return len(data)
