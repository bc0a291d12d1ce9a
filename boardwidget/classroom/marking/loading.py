"""The function that a submission defines, be it a .py file or a notebook."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..sandbox import LoadError, describe_error, function_in, load_function, new_module

_RUN_THEIR_BODY = ("time", "timeit", "capture", "prun")


def load(path: Path, name: str) -> Callable[..., Any]:
    """Raises LoadError. A notebook goes on past a cell that fails, as it does for its author."""
    if path.suffix.lower() != ".ipynb":
        return load_function(path, name)
    module, failures = new_module(path), []
    shell = _Shell(vars(module))
    for number, source in enumerate(_code_cells(path), 1):
        try:
            shell.run(source)
        except (Exception, SystemExit) as error:
            failures.append((name not in source, number, describe_error(error)))
    try:
        return function_in(module, name)
    except LoadError as missing:
        if not failures:
            raise
        _, number, words = min(failures)
        raise LoadError(f"{missing} Code cell {number} failed: {words}.") from None


def _code_cells(path: Path) -> list[str]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        raise LoadError(f"It cannot be read as a notebook: {error}.") from None


class _Shell:
    """Stands in for IPython. Magics and shell commands, such as %pip, do nothing."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        namespace.update(get_ipython=lambda: self, display=self._ignore)

    def run(self, source: str) -> None:
        from IPython.core.inputtransformer2 import TransformerManager

        code = TransformerManager().transform_cell(source)
        exec(compile(code, "a cell", "exec", dont_inherit=True), self._namespace)

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in _RUN_THEIR_BODY:
            self.run(cell)

    def _ignore(self, *args: object, **kwargs: object) -> None:
        return None

    run_line_magic = system = getoutput = _ignore
