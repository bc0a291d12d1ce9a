"""A student's notebook, run by IPython itself, with no shell commands or installs."""

import ast
import importlib
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..sandbox import describe_error

# Every other magic does nothing: it installs, starts a program, or only displays something.
_LINE_MAGICS = {"time", "run", "env", "set_env"}
_WRITING_MAGICS = {"writefile", "file"}
_WRAPPING_MAGICS = {"time", "timeit", "capture", "prun"}


def run_cells(cells: list[str], module: ModuleType, function: str) -> tuple[list[str], list[Path]]:
    """Run the cells in `module`, and return what failed and what was written.

    That is a sentence for each failure, those in cells that name the `function` first, and the .py
    files that %%writefile wrote with its name in them.
    """
    failures = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        config = Config({"HistoryManager": {"enabled": False}})
        shell = _Shell(config=config, user_module=module, ipython_dir=profile)  # type: ignore[no-untyped-call]
        shell.errors, shell.written = [], []
        for number, source in enumerate(cells, 1):
            shell.run_statements(source)
            where = f"Code cell {number}" if len(cells) > 1 else "A statement"
            failures += [
                (function not in source, f"{where} failed: {describe_error(error)}.")
                for error in shell.errors
            ]
            shell.errors.clear()
    failures.sort(key=lambda failure: failure[0])
    written = [path for path, text in shell.written if path.suffix == ".py" and function in text]
    return [sentence for _, sentence in failures], written


class _Shell(InteractiveShell):
    errors: list[BaseException]
    written: list[tuple[Path, str]]

    def run_statements(self, source: str) -> None:
        result = self.run_cell(source, silent=True)  # type: ignore[no-untyped-call]
        if result.error_before_exec:
            self.errors.append(result.error_before_exec)

    async def run_ast_nodes(  # type: ignore[override]
        self, nodes: list[ast.stmt], cell_name: str, *, result: Any, **options: Any
    ) -> bool:
        """Go on past a statement that fails, such as an import that only Colab has."""
        for node in nodes:
            if await super().run_ast_nodes([node], cell_name, result=result, **options):
                self.errors.append(result.error_in_exec)
                if not isinstance(result.error_in_exec, Exception):
                    break  # the author meant the cell to stop here
        return False

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name not in _LINE_MAGICS:
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> None:
        if magic_name in _WRAPPING_MAGICS:
            self.run_statements(cell)
        elif magic_name in _WRITING_MAGICS:
            super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]
            self.written.append((Path(line.split()[-1].strip("'\"")).absolute(), cell))
            importlib.invalidate_caches()

    def _do_nothing(self, *args: Any, **options: Any) -> Any:
        return None

    system = getoutput = showtraceback = showsyntaxerror = _do_nothing
    ask_exit = init_virtualenv = _do_nothing
