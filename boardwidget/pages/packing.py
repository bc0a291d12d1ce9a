"""A subject as text for a page, with just the author's code and values that it refers to.

The page's Python is another version, so functions and classes go as source, without comments.
"""

import ast
import functools
import io
import pickle
import random
import sys
import warnings
import zlib
from base64 import b64encode
from collections import ChainMap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum
from importlib import import_module
from pathlib import PurePath
from pkgutil import resolve_name
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ..classroom.sandbox.errors import is_library
from ..search.player import Searcher
from ..search.result import SearchResult
from . import source
from .assets import is_shipped
from .source import CannotTravel
from .worker import unpacking

_CACHED = type(functools.cache(len))
_NOT_IN_A_BROWSER = {"ctypes", "multiprocessing", "socket", "subprocess", "tkinter", "turtle"}
_BUILTINS = {"open": "opens a file", "input": "reads the keyboard", "__file__": "uses __file__"}
_DATA = (str, int, float, tuple, list, dict, set, frozenset, type(None))


def pack(subject: object) -> str:
    """Raises CannotTravel."""
    try:
        _Pickler(packed := io.BytesIO(), 5).dump(subject)
    except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as error:
        raise CannotTravel(f"it holds something that is not data ({error})") from error
    return b64encode(zlib.compress(packed.getvalue())).decode()


class _Namespace:
    """The globals that some functions share. The page gets only the names that they use."""

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacking.new_module, ()


class _Excerpt:
    """A module of the author's, with the attributes that some code may ask it for."""

    def __init__(self, namespace: _Namespace, names: dict[str, Any]) -> None:
        self._namespace, self._names = namespace, names

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacking.same, (self._namespace,), self._names


class _Pickler(pickle.Pickler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._namespaces: dict[int, _Namespace] = {}
        self._classes: dict[type, list[type]] = {}
        self._users: dict[int, str] = {}  # for an error: the code that names each value

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _Namespace | _Excerpt):
            return NotImplemented
        if value is random._inst:  # as in `from random import choice`: each reader gets their own
            return resolve_name, ("random:_inst",)
        if isinstance(value, ModuleType):
            self._require(value.__name__, value)
            return import_module, (value.__name__,)
        if isinstance(value, FunctionType) and _is_authors(value.__globals__.get("__name__")):
            return self._function(value)
        if isinstance(value, type | _CACHED) and _is_authors(value.__module__):
            if isinstance(value, type):
                return self._class(value)
            return unpacking.cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, staticmethod | classmethod):
            return type(value), (value.__func__,)
        if isinstance(value, property):
            return property, (value.fget, value.fset)
        if isinstance(value, SearchResult):
            return object.__new__, (type(value),), _search_state(value)
        if isinstance(value, PurePath | io.IOBase):
            raise CannotTravel(f"{self._user(value)}, a file or a path, and a page has no files")
        if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
            return type(value.item()), (value.item(),)
        named = isinstance(value, type | FunctionType | type(len))
        if (module := (value if named else type(value)).__module__) and not _is_authors(module):
            self._require(module, value)
        return NotImplemented

    def _function(self, function: FunctionType) -> tuple[Any, ...]:
        tree, name = source.function_source(function), function.__name__
        cells = {}
        for free, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # it is empty
                cells[free] = cell.cell_contents
        own = {"__defaults__": function.__defaults__, "__kwdefaults__": function.__kwdefaults__}
        state = (
            self._values(source.global_names(tree), function.__globals__, tree, name),
            self._values(cells, cells, tree, name),
            own | {at: each for at, each in vars(function).items() if at != "cache_parameters"},
        )
        arguments = self._namespace(function.__globals__), ast.unparse(tree), name
        return unpacking.new_function, arguments, state, None, None, unpacking.fill_function

    def _class(self, kind: type) -> tuple[Any, ...]:
        tree, name, methods = source.class_source(kind), kind.__name__, source.methods(kind)
        module = vars(sys.modules[kind.__module__])
        # The methods of a class whose cell was run again keep the globals that they had.
        scopes = [each.__globals__ for each in methods] or [module]
        bases = {base.__name__: base for base in kind.__bases__}
        scope = ChainMap(bases, scopes[0], module)
        used = self._values(source.global_names(tree) - {name}, scope, tree, name)
        first = source.names_to_define(tree)
        # A dataclass looks for such names as ClassVar in its annotations.
        first |= {at for at, value in used.items() if _is_typing(value)}
        early = {at: value for at, value in used.items() if at in first}
        late = {at: value for at, value in used.items() if at not in first}
        made = self._classes.setdefault(kind, [])
        arguments = made, self._namespace(scopes[0]), ast.unparse(tree), name, early
        state = late, _assigned(kind, methods)
        return unpacking.new_class, arguments, state, None, None, unpacking.fill_class

    def _namespace(self, names: dict[str, Any]) -> _Namespace:
        return self._namespaces.setdefault(id(names), _Namespace())

    def _values(
        self, names: Iterable[str], scope: Mapping[str, Any], tree: ast.Module, user: str
    ) -> dict[str, Any]:
        """What `names` mean in `scope`, for the code in `tree`."""
        for module in source.imports(tree):
            if not _in_a_page(module):
                raise CannotTravel(f"{user} imports {module}, which a page does not have")
        values = {}
        for name in sorted(set(names) - {"__name__"}):
            if name in _BUILTINS and (
                name == "__file__" or getattr(scope.get(name, open), "__module__", "") in _IO
            ):
                raise CannotTravel(f"{user} {_BUILTINS[name]}, which a page cannot do")
            if name in scope:
                self._users.setdefault(id(scope[name]), f"{user} uses {name}")
                values[name] = self._narrowed(scope[name], source.attributes(tree))
            if scope.get(name) is sys.modules["boardwidget"]:
                for public in source.attributes(tree, of=name) & set(scope[name].__all__):
                    member = getattr(scope[name], public)
                    if callable(member) and not is_shipped(member.__module__):
                        raise CannotTravel(
                            f"{user} uses {name}.{public}, which a page does not have"
                        )
        return values

    def _narrowed(self, value: Any, attributes: set[str]) -> Any:
        if not (isinstance(value, ModuleType) and _is_authors(value.__name__)):
            return value
        names = {
            name: self._narrowed(each, attributes - {name})
            for name, each in vars(value).items()
            if name in attributes and not name.startswith("__")
        }
        return _Excerpt(self._namespace(vars(value)), names)

    def _require(self, module: str, value: object) -> None:
        if not _in_a_page(module):
            package = module if module.startswith("boardwidget") else module.partition(".")[0]
            raise CannotTravel(f"{self._user(value)}, from {package}, which a page does not have")

    def _user(self, value: object) -> str:
        kind = value.__name__ if isinstance(value, type) else type(value).__name__
        return self._users.get(id(value), f"it holds a value of type {kind}")


_IO = ("io", "_io", "builtins", "IPython.core.interactiveshell")  # IPython wraps `open`


def _is_authors(module: str | None) -> bool:
    """Whether it is a notebook, a script or a module that is not installed."""
    package = (module or "").partition(".")[0]
    if package == "boardwidget" or package in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return module == "__main__" or not (file and is_library(file))


def _in_a_page(module: str) -> bool:
    package = module.partition(".")[0]
    return is_shipped(module) or package in sys.stdlib_module_names - _NOT_IN_A_BROWSER


def _is_typing(value: object) -> bool:
    name = value.__name__ if isinstance(value, ModuleType) else type(value).__module__
    return name in ("typing", "dataclasses") or getattr(value, "__module__", "") == "dataclasses"


def _assigned(kind: type, methods: list[FunctionType]) -> dict[str, Any]:
    """What a class holds now, where running its statement again might not give that."""
    if issubclass(kind, Enum):
        return {}
    assigned = {}
    for name, member in vars(kind).items():
        if function := source.function_in(member):
            written = _is_authors(function.__globals__.get("__name__")) and function not in methods
            if written and not function.__code__.co_filename.startswith("<string>"):
                assigned[name] = member
        elif isinstance(member, _DATA) and not name.startswith("_"):
            assigned[name] = member
    return assigned


def _search_state(search: SearchResult) -> tuple[Any, dict[str, Any]]:
    """With what it takes to search again, but never a traced function: it may be a solution."""
    nodes, fields = search.__getstate__()
    repeat = search.repeat
    if not (isinstance(repeat, MethodType) and isinstance(repeat.__self__, Searcher)):
        repeat = None
    try:
        pack(again := {"evaluate": search.evaluate, "repeat": repeat})
    except CannotTravel as reason:
        lost = "The search is published without its evaluation, so a reader's comparisons use"
        warnings.warn(f"{lost} the default one: {reason}.", stacklevel=5)
        again = {}
    return nodes, fields | again
