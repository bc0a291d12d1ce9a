"""The source of an author's functions and classes, and the names that it uses."""

import ast
import linecache
import sys
from collections.abc import Iterator
from copy import deepcopy
from dis import get_instructions
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

_NO_SOURCE = "its source cannot be found. Define it in a cell or a file, and run that again"


class CannotTravel(ValueError):
    """Why something cannot go with a page."""


def function_source(function: FunctionType) -> ast.Module:
    """The function alone, nested in one that takes its free variables.

    Its decorators and defaults were evaluated when it was defined, and so are left out.
    """
    code = function.__code__
    found = [each for each in _nodes(code.co_filename) if _compiles_to(each, code)]
    if not found:
        raise CannotTravel(f"{function.__qualname__} is a function, and {_NO_SOURCE}")
    node: Any = _unannotated(found[-1])  # the innermost
    node.decorator_list, node.args.defaults = [], []
    node.args.kw_defaults = [None] * len(node.args.kwonlyargs)
    outer: Any = ast.parse(f"def outer({', '.join(code.co_freevars)}): pass")
    outer.body[0].body = [ast.Expr(node) if isinstance(node, ast.Lambda) else node]
    if code.co_name not in (*code.co_freevars, "<lambda>"):
        outer.body[0].body.insert(0, ast.Global([code.co_name]))
    module: ast.Module = outer
    return module


def class_source(kind: type) -> ast.Module:
    """The class statement. One with no method to give its place is the last of its name."""
    codes = [each.__code__ for each in methods(kind)]
    files = [each.co_filename for each in codes] or _files_of(kind.__module__)
    for file in files:
        for node in reversed(list(_nodes(file))):
            named = isinstance(node, ast.ClassDef) and node.name == kind.__name__
            if named and (not codes or any(_holds(node, each, file) for each in codes)):
                return ast.Module([_unannotated(node)], [])
    raise CannotTravel(f"{kind.__qualname__} is a class, and {_NO_SOURCE}")


def methods(kind: type) -> list[FunctionType]:
    """The functions that were written in the body of the class."""
    found = (function_in(member) for member in vars(kind).values())
    inside = f"{kind.__qualname__}."
    return [each for each in found if each and each.__code__.co_qualname.startswith(inside)]


def function_in(member: object) -> FunctionType | None:
    """The function that a member of a class is, or wraps."""
    if isinstance(member, property | cached_property):
        member = member.fget if isinstance(member, property) else member.func
    while hasattr(member, "__wrapped__"):
        member = member.__wrapped__
    return member if isinstance(member, FunctionType) else None


def global_names(tree: ast.Module) -> set[str]:
    """The global names that the code reads."""
    code = compile(ast.unparse(tree), "<source>", "exec", dont_inherit=True)
    return {name for each in _codes(code) for name in _loaded(each)}


def names_to_define(tree: ast.Module) -> set[str]:
    """Those that a class statement reads at once, as opposed to in its methods or annotations."""
    bare = deepcopy(tree)
    for node in ast.walk(bare):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.body = [ast.Pass()]
        elif isinstance(node, ast.Lambda):
            node.body = ast.Constant(None)
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.Constant(None)
    return global_names(bare)


def attributes(tree: ast.Module, of: str = "") -> set[str]:
    """Those that the code asks of the name `of`, or of anything."""
    asked = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return {node.attr for node in asked if of in ("", getattr(node.value, "id", None))}


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def _nodes(file: str) -> Iterator[ast.AST]:
    """Those of a file or a cell, the outer ones first."""
    try:
        return ast.walk(ast.parse("".join(linecache.getlines(file))))
    except SyntaxError:
        return iter(())


def _files_of(module: str) -> list[str]:
    """A module's file, or else the cells of a notebook, from the latest."""
    if file := getattr(sys.modules.get(module), "__file__", None):
        return [file]
    return [name for name, entry in reversed(linecache.cache.items()) if entry[1:2] == (None,)]


def _compiles_to(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        first = min(each.lineno for each in (node, *node.decorator_list))
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return False
    # A line may hold several lambdas. This one's body must span the code's instructions.
    body: Any = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places: list[Any] = [
        each.positions for each in get_instructions(code) if each.opname != "RETURN_VALUE"
    ]
    return node.lineno == code.co_firstlineno and all(
        start <= (at.lineno, at.col_offset) and (at.end_lineno, at.end_col_offset) <= end
        for at in places
        if at.end_col_offset
    )


def _holds(node: Any, code: CodeType, file: str) -> bool:
    return code.co_filename == file and bool(node.lineno <= code.co_firstlineno <= node.end_lineno)


def _unannotated(node: Any) -> Any:
    """Without the annotations of functions, which may name what a page does not have."""
    for each in ast.walk(node):
        if isinstance(each, ast.arg):
            each.annotation = None
        elif isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef):
            each.returns = None
    return node


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _loaded(code: CodeType) -> Iterator[str]:
    """A name that a class body has set itself is not the global of that name."""
    own = set()
    for each in get_instructions(code):
        if each.opname == "STORE_NAME":
            own.add(each.argval)
        elif each.opname == "LOAD_GLOBAL" or (
            each.opname == "LOAD_NAME" and each.argval not in own
        ):
            yield each.argval
