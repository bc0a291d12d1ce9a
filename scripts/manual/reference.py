"""The reference: a page for each public name, which autodoc fills from the docstrings."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import boardwidget as bw

from . import ROOT

ADAPTERS = {
    "pettingzoo": ["env", "player", "observation"],
    "openspiel": ["load", "MCTSBot", "player", "spiel_state"],
}
CONTENTS = """\
Reference
=========

These are the docstrings, as Shift-Tab shows them in a notebook. Each example follows
``import boardwidget as bw``. :doc:`../docs/api` has the same names by subject.

{rows}

.. toctree::
   :hidden:

{pages}
"""


def gather(sources: Path) -> None:
    folder = sources / "reference"
    folder.mkdir()
    promised = promised_names()
    pages = {}
    for name in sorted(bw.__all__, key=str.lower):
        value = getattr(bw, name)
        if inspect.ismodule(value):
            text = "".join(
                f".. autoclass:: boardwidget.{name}.{each}\n\n" for each in value.__all__
            )
        else:
            text = entry(f"boardwidget.{name}", value, promised)
        if result := result_class(value):
            path = f"{result.__module__}.{result.__name__}"
            text += f"What it returns\n---------------\n\n{entry(path, result, promised, True)}"
        pages[name] = value, text
    for name, members in ADAPTERS.items():
        module = import_module(f"boardwidget.adapters.{name}")
        entries = (entry(f"{module.__name__}.{n}", getattr(module, n), promised) for n in members)
        pages[f"adapters.{name}"] = module, "".join(entries)

    rows = []
    for name, (value, text) in pages.items():
        title = f"{name}\n{'=' * len(name)}\n\n"
        (folder / f"{file_name(name)}.rst").write_text(title + text, encoding="utf-8")
        summary = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
        rows.append(f":doc:`{file_name(name)}`\n   {summary}")
    listed = "\n".join(f"   {file_name(name)}" for name in pages)
    index = CONTENTS.format(rows="\n".join(rows), pages=listed)
    (folder / "index.rst").write_text(index, encoding="utf-8")


def file_name(name: str) -> str:
    """`Proof` and `proof` would be one file on Windows and macOS."""
    return f"{name}-class" if name[0].isupper() else name


def promised_names() -> set[str]:
    """The words in the manual's code. A member that the manual never names is internal."""
    text = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    code = re.findall(r"```.*?```|`[^`\n]+`", text, re.S)
    return set(re.findall(r"\w+", " ".join(code)))


def entry(path: str, value: object, promised: set[str], result: bool = False) -> str:
    if not inspect.isclass(value):
        return f".. autofunction:: {path}\n\n"
    own = [each for each in value.__mro__ if each.__module__.startswith("boardwidget")]
    names = dict.fromkeys(name for each in own for name in vars(each) if name in promised)
    members = [name for name in names if name[0] != "_" and documented(value, name)]
    options = f"   :members: {', '.join(members)}\n" if members else ""
    # Nobody calls a result's class, so its parameters are left out.
    return f".. autoclass:: {path}{'()' if result else ''}\n{options}\n"


def documented(kind: type, name: str) -> bool:
    """Whether the member has a docstring of its own. A plain value only has its type's."""
    member = inspect.getattr_static(kind, name)
    return inspect.getdoc(getattr(kind, name, None)) not in (None, inspect.getdoc(type(member)))


def result_class(function: object) -> type | None:
    """The class that a function returns, unless it is public and so has its own page."""
    if not inspect.isfunction(function):
        return None
    result = function.__annotations__.get("return")
    module = inspect.getmodule(function)
    if isinstance(result, str):
        result = vars(module).get(result) or imported_for_typing(module, result)
    ours = inspect.isclass(result) and result.__module__.startswith("boardwidget")
    return result if ours and result.__name__ not in bw.__all__ else None


def imported_for_typing(module: object, name: str) -> object:
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
            source = import_module("." * node.level + (node.module or ""), module.__package__)
            return getattr(source, name)
    return None
