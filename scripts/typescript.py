"""The screens' messages as TypeScript types.

Each module or folder in presenters/ gets a file with its TypedDicts. A screen's also has `Wire`:
what its `view` returns, and what each of its requests takes and replies.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from inspect import getmembers
from pkgutil import walk_packages
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints
from typing import is_typeddict as is_message

from boardwidget import presenters
from boardwidget.presenters.base import Presenter
from boardwidget.presenters.requests import PREFIX

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
PLAIN |= {Any: "unknown", object: "unknown"}


class Writer:
    def __init__(self) -> None:
        self.files: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def screen(self, presenter: type[Presenter]) -> None:
        file, requests = presenter.bundle, ""
        for name, handler in getmembers(presenter, lambda each: hasattr(each, "is_request")):
            hints = get_type_hints(handler)
            reply = self.type(hints.pop("return"), file)
            arguments = f"{{ {' '.join(self.fields(hints, file))} }}" if hints else "undefined"
            requests += f"    {name.removeprefix(PREFIX)}: [{arguments}, {reply}];\n"
        view = self.type(get_type_hints(presenter.view)["return"], file)
        body = f"  view: {view};\n  requests: {{\n{requests}  }};\n"
        self.files[file]["Wire"] = f"export interface Wire {{\n{body}}}\n"

    def message(self, message: type, user: str) -> str:
        """Declare a TypedDict, and return what the file `user` calls it."""
        file, name = message.__module__.split(".")[2], message.__name__
        if name not in self.files[file]:
            self.files[file][name] = ""  # it may refer to itself
            fields = self.fields(get_type_hints(message, include_extras=True), file)
            body = "".join(f"  {field}\n" for field in fields)
            self.files[file][name] = f"export interface {name} {{\n{body}}}\n"
        return name if file == user else f'import("./{file}").{name}'

    def fields(self, hints: dict[str, Any], file: str) -> list[str]:
        return [
            f"{name}{'?' if get_origin(hint) is NotRequired else ''}: {self.type(hint, file)};"
            for name, hint in hints.items()
        ]

    def type(self, hint: Any, file: str) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if is_message(hint):
            return self.message(hint, file)
        parts = [self.type(each, file) for each in arguments if each is not ...]
        if origin in (Union, UnionType, NotRequired):
            return " | ".join(dict.fromkeys(parts))
        if origin in (list, Sequence) or ... in arguments:
            return f"Array<{parts[0]}>"
        if origin is tuple:
            return f"[{', '.join(parts)}]"
        if origin in (dict, Mapping):
            return f"Record<{', '.join(parts)}>"
        return PLAIN[hint]


def wire_files() -> dict[str, str]:
    writer = Writer()
    for found in walk_packages(presenters.__path__, f"{presenters.__name__}."):
        for each in vars(import_module(found.name)).values():
            if isinstance(each, type) and each.__module__ == found.name:
                if is_message(each):
                    writer.message(each, "")
                elif "bundle" in vars(each):
                    writer.screen(each)
    return {f"{file}.ts": "\n".join(types.values()) for file, types in writer.files.items()}
